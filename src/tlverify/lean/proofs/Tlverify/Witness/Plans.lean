import Tlverify.Largest
import Tlverify.MoreDefinitions.Teaching

/-! # A teaching plan, checked against the definition, is an upper bound on RTD -/

variable {X : Type} {C : Class X} {k : Nat}

theorem IsPlan.bound {plan} (isPlan : IsPlan C plan) (small : ∀ lesson ∈ plan, lesson.points.length ≤ k) :
    AtMost (HasRTD C) k := fun _ has =>
  have ⟨lesson, member, large⟩ := has plan isPlan
  Nat.le_trans large (small lesson member)

/-- A step is the number of a row, and its points. -/
def lessonsOf (C : Class X) (steps : List (Nat × List X)) : List (Lesson X) :=
  steps.filterMap fun (row, points) => C[row]?.map (⟨·, points⟩)

/-- The kernel runs this far faster than it decides `Pairwise`. -/
def tellsFromLater : List (Lesson X) → Bool
  | [] => true
  | ⟨concept, points⟩ :: later =>
    later.all (fun other => points.any fun x => !Nat.beq (concept x) (other.concept x)) && tellsFromLater later

theorem pairwise_of_check {plan : List (Lesson X)} (passed : tellsFromLater plan) :
    plan.Pairwise fun lesson later => ∃ x ∈ lesson.points, lesson.concept x ≠ later.concept x := by
  induction plan with
  | nil => exact .nil
  | cons lesson later ih =>
    simp only [tellsFromLater, Bool.and_eq_true, List.all_eq_true, List.any_eq_true, Bool.not_eq_true'] at passed
    refine .cons (fun other member => ?_) (ih passed.2)
    exact have ⟨x, hx, differ⟩ := passed.1 other member; ⟨x, hx, Nat.ne_of_beq_eq_false differ⟩

theorem RTD_by_plan (steps : List (Nat × List X))
    (passed : (∀ row < C.length, ∃ step ∈ steps, step.1 = row) ∧
      (∀ lesson ∈ lessonsOf C steps, lesson.points.length ≤ k) ∧ tellsFromLater (lessonsOf C steps)) :
    AtMost (HasRTD C) k := by
  refine IsPlan.bound ⟨fun c => ⟨fun member => ?_, ?_⟩, pairwise_of_check passed.2.2⟩ passed.2.1
  · obtain ⟨row, within, rfl⟩ := List.getElem_of_mem member
    obtain ⟨step, listed, rfl⟩ := passed.1 row within
    exact ⟨⟨_, step.2⟩, List.mem_filterMap.2 ⟨step, listed, by simp [within]⟩, rfl⟩
  · rintro ⟨lesson, member, rfl⟩
    have ⟨_, _, found⟩ := List.mem_filterMap.1 member
    obtain ⟨_, inRow, rfl⟩ := Option.map_eq_some_iff.1 found
    exact List.mem_of_getElem? inRow

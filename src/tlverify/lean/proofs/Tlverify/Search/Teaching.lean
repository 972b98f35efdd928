import Tlverify.Index
import Tlverify.MoreDefinitions.Teaching
import Tlverify.Search.Tails
import Tlverify.Witness.Rows

/-!
# The search for a lower bound on RTD

Of any subclass, a plan removes some concept first, and its points tell it from the rest. So the
search shows that no pattern on a few points has just one concept of the subclass.
-/

namespace Teaching

/-- Whether fewer than `limit` of these points leave one concept of `s` alone. -/
def mayTeach (I : Index) : (limit s : Nat) → List Column → Bool
  | 0, _, _ => false
  | limit + 1, s, columns =>
    cond (I.holds 2 s)
      (Nat.ble 1 limit && anyTail (fun column later =>
        column.any fun m => force (Nat.land s m) fun part => mayTeach I limit part later) columns)
      (I.holds 1 s)

variable {X : Type} {C F : Class X} {I : Index}

theorem mayTeach_of (M : I.Meaning F) {c limit s columns} {points : List X} (few : points.length < limit)
    (member : c ∈ M.members s) (alone : (M.members s).countP (fun other => ∀ x ∈ points, other x = c x) ≤ 1)
    (offered : ∀ x ∈ points, ∃ column ∈ columns, M.mask x (c x) ∈ column) : mayTeach I limit s columns := by
  classical
  induction limit generalizing s points columns with
  | zero => contradiction
  | succ limit ih =>
    rw [mayTeach, Bool.cond_eq_ite]
    split
    next two =>
      have nonempty : points ≠ [] := by
        rintro rfl
        have := (M.holds _ _).1 two
        simp at alone
        omega
      have := List.length_pos_iff.2 nonempty
      refine Bool.and_eq_true_iff.2 ⟨Nat.ble_eq_true_of_le (by omega), anyTail_of nonempty offered ?_⟩
      refine fun x hx column later listed placed => List.any_eq_true.2 ⟨_, listed, ?_⟩
      rw [force_eq]
      refine ih (points := points.erase x) (by rw [List.length_erase_of_mem hx]; omega)
        (M.narrow .. ▸ mem_giving.2 ⟨member, rfl⟩) ?_ fun z hz => placed z (List.mem_of_mem_erase hz)
      rw [M.narrow, giving, List.countP_filter]
      refine Nat.le_trans (List.countP_mono_left fun other _ agrees => ?_) alone
      simp only [Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at agrees ⊢
      exact fun z hz => if same : z = x then same ▸ agrees.2 else agrees.1 z ((List.mem_erase_of_ne same).2 hz)
    · exact (M.holds _ _).2 (List.length_pos_of_mem member)

theorem first_removed {plan} (isPlan : IsPlan C plan) (within : F ⊆ C) (nonempty : F ≠ []) :
    ∃ lesson ∈ plan, lesson.concept ∈ F ∧
      ∀ other ∈ F, (∀ x ∈ lesson.points, other x = lesson.concept x) → other = lesson.concept := by
  have covers := fun c (hc : c ∈ F) => (isPlan.1 c).1 (within hc)
  have tells := isPlan.2
  clear isPlan
  induction tells with
  | nil => exact nomatch covers _ (F.head_mem nonempty)
  | @cons first later differs _ ih =>
    by_cases here : first.concept ∈ F
    · refine ⟨first, .head _, here, fun other member agrees => ?_⟩
      obtain ⟨lesson, _ | ⟨_, isLater⟩, rfl⟩ := covers other member
      · rfl
      · exact have ⟨x, hx, differ⟩ := differs lesson isLater; absurd (agrees x hx).symm differ
    · have ⟨lesson, member, taught⟩ := ih fun c hc => by
        obtain ⟨lesson, _ | ⟨_, isLater⟩, rfl⟩ := covers c hc
        · contradiction
        · exact ⟨lesson, isLater, rfl⟩
      exact ⟨lesson, .tail _ member, taught⟩

/-- The labels of each concept as one number, so that the kernel can quickly tell them apart. -/
def areDistinct (F : Class X) (points : List X) : Bool :=
  force (F.foldl (fun most c => points.foldl (fun most x => max most (c x)) most) 0 + 1) fun base =>
  forceAll force (F.map fun c => points.foldl (fun number x => number * base + c x) 0) (·.Nodup)

theorem nodup_of_check {points} (passed : areDistinct F points) : F.Nodup := by
  simp only [areDistinct, force_eq, forceAll_eq force_eq, decide_eq_true_eq] at passed
  exact List.Pairwise.of_map _ (fun _ _ differ same => differ (by rw [same])) passed

def isHard (F : Class X) (points : List X) (d : Nat) : Bool :=
  !F.isEmpty && areDistinct F points && withIndex F points fun I => !mayTeach I d I.all I.columns

end Teaching

open Teaching in
theorem RTD_by_subclass {n d} {C : Class (Fin n)} (rows) (passed : isHard (rowsOf C rows) (List.finRange n) d) :
    HasRTD C d := fun plan isPlan => by
  simp only [isHard, Bool.and_eq_true, Bool.not_eq_true', List.isEmpty_eq_false_iff] at passed
  have ⟨⟨nonempty, distinct⟩, searched⟩ := passed
  have ⟨I, M, refuted⟩ := withIndex_sound every_point searched
  have ⟨lesson, member, inF, taught⟩ := first_removed isPlan rowsOf_subset nonempty
  refine ⟨lesson, member, Nat.le_of_not_lt fun few => ?_⟩
  suffices mayTeach I d I.all I.columns by simp [this] at refuted
  refine mayTeach_of M few (M.members_all.symm ▸ inF) ?_ fun x _ => ?_
  · rw [M.members_all, List.countP_eq_length_filter]
    refine List.Nodup.length_le_of_subset (l₂ := [lesson.concept]) ((nodup_of_check distinct).filter _) fun other h => ?_
    simp only [List.mem_filter, decide_eq_true_eq] at h
    exact List.mem_singleton.2 (taught other h.1 h.2)
  · exact have ⟨column, listed, covers⟩ := M.column x; ⟨column, listed, covers _ inF⟩

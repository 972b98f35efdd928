import Tlverify.Game.SetRank
import Tlverify.MoreDefinitions.Game

/-! # The best deterministic learner makes as many mistakes as the rank of the sequence -/

open Classical

variable {X Y : Type} {V : Concepts X Y} {xs : List X} {k : Nat}

theorem withPast_cons (y : Y) (rest : List Y) :
    withPast (y :: rest) = ([], y) :: (withPast rest).map fun round => (y :: round.1, round.2) := by
  simp only [withPast, List.mapIdx_cons, List.take_zero, List.take_succ_cons, List.cons.injEq, true_and]
  apply List.ext_getElem <;> simp

/-- The mistakes on these labels of a learner whose sequence is fixed. -/
noncomputable def errors (predict : List Y → Y) (labels : List Y) : Nat :=
  (withPast labels).countP fun (revealed, label) => predict revealed ≠ label

theorem errors_cons (predict : List Y → Y) (y rest) :
    errors predict (y :: rest) = errors (fun past => predict (y :: past)) rest + if predict [] = y then 0 else 1 := by
  simp [errors, withPast_cons, List.countP_cons, Function.comp_def]

/-- At a branching node, the adversary takes an edge that the learner did not predict. -/
theorem SetRank.adversary (rank : SetRank V xs k) (predict : List Y → Y) :
    ∃ c, V c ∧ k ≤ errors predict (xs.map c) := by
  induction xs generalizing V k predict with
  | nil => exact rank.1.imp fun _ member => ⟨member, rank.2 ▸ Nat.zero_le _⟩
  | cons x xs ih =>
    have answer : ∀ {y j}, SetRank (V.giving x y) xs j → k ≤ j + (if predict [] = y then 0 else 1) →
        ∃ c, V c ∧ k ≤ errors predict ((x :: xs).map c) := fun {y j} below enough => by
      have ⟨c, ⟨member, gives⟩, forced⟩ := ih below fun past => predict (y :: past)
      exact ⟨c, member, by rw [List.map_cons, gives, errors_cons]; omega⟩
    rcases rank with ⟨y, below⟩ | ⟨a, b, differ, left, right⟩
    · exact answer below (Nat.le_add_right ..)
    · by_cases guessed : predict [] = a
      · exact answer right (by rw [guessed, if_neg differ]; omega)
      · exact answer left (by rw [if_neg guessed]; omega)

/-- At most one label leaves rank `k - 1`, and the learner predicts that one. -/
theorem learner_below [Nonempty Y] (low : ¬ SetRank V xs k) :
    ∃ predict : List Y → Y, ∀ c, V c → errors predict (xs.map c) < k := by
  induction xs generalizing V k with
  | nil => exact ⟨fun _ => ofNonempty, fun c member => Nat.pos_of_ne_zero fun zero => low ⟨⟨c, member⟩, zero⟩⟩
  | cons x xs ih =>
    let best := epsilon fun y => SetRank (V.giving x y) xs (k - 1)
    have after : ∀ y, ¬ SetRank (V.giving x y) xs (k - if best = y then 0 else 1) := fun y rank => by
      by_cases guessed : best = y
      · rw [if_pos guessed] at rank
        exact low (.inl ⟨y, rank⟩)
      · rw [if_neg guessed] at rank
        exact low (.inr ⟨best, y, guessed,
          epsilon_spec (p := fun y => SetRank (V.giving x y) xs (k - 1)) ⟨y, rank⟩, rank⟩)
    have ⟨later, few⟩ := skolem.1 fun y => ih (after y)
    refine ⟨fun | [] => best | y :: past => later y past, fun c member => ?_⟩
    rw [List.map_cons, errors_cons]
    exact Nat.add_lt_of_lt_sub (few (c x) c ⟨member, rfl⟩)

theorem canForce_iff [Nonempty Y] {T} : CanForce V T k ↔ ∃ xs, xs.length = T ∧ SetRank V xs k := by
  refine ⟨fun forced => byContradiction fun none => ?_, fun ⟨xs, length, rank⟩ learner => ?_⟩
  · have each : ∀ xs : List X, ∃ predict, xs.length = T → ∀ c, V c → errors predict (xs.map c) < k := fun xs =>
      if length : xs.length = T then (learner_below fun rank => none ⟨xs, length, rank⟩).imp fun _ few _ => few
      else ⟨fun _ => ofNonempty, (absurd · length)⟩
    have ⟨learner, few⟩ := skolem.1 each
    have ⟨xs, c, length, member, many⟩ := forced learner
    exact Nat.not_le_of_lt (few xs length c member) many
  · have ⟨c, member, many⟩ := rank.adversary (learner xs)
    exact ⟨xs, c, length, member, many⟩

import Tlverify.Paper.Proofs.Dimensions

/-! # B_T / 2 ≤ M* ≤ B_T -/

namespace Paper

open Classical

variable {X Y : Type} {V : Concepts X Y} {xs : List X} {k : Nat}

/-- The expected mistakes on these labels of a learner whose sequence is fixed. -/
def expectedErrors (chance : List Y → Y → Rat) (labels : List Y) : Rat :=
  ((withPast labels).map fun (revealed, label) => 1 - chance revealed label).sum

theorem expectedErrors_cons (chance : List Y → Y → Rat) (y rest) :
    expectedErrors chance (y :: rest) = 1 - chance [] y + expectedErrors (fun past => chance (y :: past)) rest := by
  simp [expectedErrors, withPast_cons, Function.comp_def]

/-- At a branching node, the adversary takes the edge whose label has the smaller chance. -/
theorem half_is_forced (rank : SetRank V xs k) (chance : List Y → Y → Rat)
    (one : ∀ past y, chance past y ≤ 1) (two : ∀ past a b, a ≠ b → chance past a + chance past b ≤ 1) :
    ∃ c, V c ∧ (k : Rat) / 2 ≤ expectedErrors chance (xs.map c) := by
  induction xs generalizing V k chance with
  | nil => exact rank.1.imp fun _ member => ⟨member, by rw [rank.2]; show ((0 : Nat) : Rat) / 2 ≤ 0; decide +kernel⟩
  | cons x xs ih =>
    have answer : ∀ {y j}, SetRank (V.giving x y) xs j → (k : Rat) / 2 ≤ 1 - chance [] y + (j : Rat) / 2 →
        ∃ c, V c ∧ (k : Rat) / 2 ≤ expectedErrors chance ((x :: xs).map c) := fun {y j} below enough => by
      have ⟨c, ⟨member, gives⟩, forced⟩ := ih below (fun past => chance (y :: past)) (fun _ => one _) (fun _ => two _)
      exact ⟨c, member, by rw [List.map_cons, gives, expectedErrors_cons]; grind⟩
    rcases rank with ⟨y, below⟩ | ⟨a, b, differ, left, right⟩
    · exact answer below (by have := one [] y; grind)
    · have step : (k : Rat) ≤ (k - 1 : Nat) + 1 := by exact_mod_cast (by omega : k ≤ k - 1 + 1)
      have shared := two [] a b differ
      by_cases smaller : chance [] a ≤ chance [] b
      · exact answer left (by grind)
      · exact answer right (by grind)

/-- A deterministic learner, seen as a randomized one. -/
noncomputable def surely (learner : Learner X Y) : RandomizedLearner X Y where
  chance sequence revealed y := if learner sequence revealed = y then 1 else 0
  nonnegative _ _ _ := by split <;> decide
  total sequence revealed labels distinct := by
    suffices (labels.map fun y => if learner sequence revealed = y then (1 : Rat) else 0).sum =
        if learner sequence revealed ∈ labels then 1 else 0 by rw [this]; split <;> decide
    induction labels with
    | nil => rfl
    | cons y labels ih =>
      have ⟨outside, rest⟩ := List.nodup_cons.1 distinct
      rw [List.map_cons, List.sum_cons, ih rest]
      grind

theorem expectedMistakes_surely (learner : Learner X Y) (c) :
    expectedMistakes (surely learner) xs c = (mistakes learner xs c : Nat) := by
  simp only [expectedMistakes, mistakes, surely]
  induction withPast (xs.map c) with
  | nil => rfl
  | cons round rounds ih =>
    rw [List.map_cons, List.sum_cons, ih, List.countP_cons]
    by_cases right : learner xs round.1 = round.2 <;> simp [right] <;> grind

variable [Nonempty X] {C : ConceptClass X Y} {T low high : Nat}

theorem minimaxBetween (lower : low ≤ BT C T) (upper : BT C T ≤ high) : MinimaxBetween C T (low / 2) high := by
  have := C.hasLabel
  constructor
  · intro learner
    have ⟨xs, length, rank⟩ := le_BT_iff.1 lower
    have ⟨c, member, forced⟩ := half_is_forced rank (learner.chance xs)
      (fun past y => by simpa [Rat.add_zero] using learner.total xs past [y])
      (fun past a b differ => by simpa [Rat.add_zero, differ] using learner.total xs past [a, b])
    exact ⟨xs, c, member, length, forced⟩
  · have safe : ¬ CanForce (· ∈ C) T (high + 1) := fun forced => by have := le_BT_iff.2 (canForce_iff.1 forced); omega
    have ⟨learner, few⟩ := not_forall.1 safe
    refine ⟨surely learner, fun xs c member length => ?_⟩
    rw [expectedMistakes_surely]
    exact_mod_cast Nat.le_of_not_lt fun many => few ⟨xs, c, length, member, many⟩

end Paper

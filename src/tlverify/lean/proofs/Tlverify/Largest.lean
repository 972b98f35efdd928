import Tlverify.Definitions

/-! # From objects to bounds on a dimension -/

/-- No object is larger than `k`. -/
def AtMost (Has : Nat → Prop) (k : Nat) : Prop :=
  ∀ d, Has d → d ≤ k

variable {Has Other : Nat → Prop} {low high : Nat}

theorem AtMost.weaken {k} (bound : AtMost Has k) (h : k ≤ high) : AtMost Has high :=
  fun d has => Nat.le_trans (bound d has) h

theorem AtMost.by_relation (bound : AtMost Other high) (relation : ∀ {d}, Has d → Other d) :
    AtMost Has high :=
  fun d has => bound d (relation has)

/-- A bound is shown by refuting every larger size. -/
theorem AtMost.of_none (refuted : ∀ d, high + 1 ≤ d → ¬ Has d) : AtMost Has high :=
  fun d has => Nat.le_of_not_lt fun larger => refuted d larger has

theorem largest_spec (witness : Has low) (bound : AtMost Has high) :
    Has (largest Has) ∧ AtMost Has (largest Has) := by
  apply Classical.epsilon_spec (p := fun d => Has d ∧ ∀ e, Has e → e ≤ d)
  induction high with
  | zero => exact ⟨low, witness, fun e has => Nat.le_trans (bound e has) (Nat.zero_le _)⟩
  | succ high ih =>
    by_cases top : Has (high + 1)
    · exact ⟨_, top, bound⟩
    · refine ih fun d has => ?_
      have : d ≠ high + 1 := fun h => top (h ▸ has)
      have := bound d has
      omega

/-- The largest size exists, and lies within these bounds. -/
structure Between (Has : Nat → Prop) (low high : Nat) : Prop where
  witness : Has low
  bound : AtMost Has high

theorem Between.attained (b : Between Has low high) : Has (largest Has) :=
  (largest_spec b.witness b.bound).1

theorem Between.le_largest (b : Between Has low high) {d} (has : Has d) : d ≤ largest Has :=
  (largest_spec b.witness b.bound).2 d has

theorem Between.lower (b : Between Has low high) : low ≤ largest Has :=
  b.le_largest b.witness

theorem Between.upper (b : Between Has low high) : largest Has ≤ high :=
  b.bound _ b.attained

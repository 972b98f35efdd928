import Tlverify.Forms.Rank
import Tlverify.Witness.Rows

/-! # A tree for B or B@k can be huge, so its witness is the sequence and the concepts at its leaves -/

variable {X : Type} {ways : Nat}

def hasRank (ways : Nat) (V : Class X) : List X → Nat → Bool
  | _, 0 => !V.isEmpty
  | [], _ + 1 => false
  | x :: rest, k + 1 =>
    let labels := (V.map (· x)).eraseDups
    let leaving (rank : Nat) := labels.filter fun y => hasRank ways (giving V x y) rest rank
    let branches := (leaving k).take ways
    ways ^ (k + 1) ≤ V.length &&
      (!(leaving (k + 1)).isEmpty || branches ≠ [] ∧ branches.Nodup ∧ branches.length = ways)

theorem rank_of_check {V : Class X} {xs k} (passed : hasRank ways V xs k) : Rank ways true V xs k := by
  induction xs generalizing V k with
  | nil => cases k <;> simp_all [hasRank, Rank]
  | cons x xs ih =>
    cases k with
    | zero => exact Rank.zero (by simpa [hasRank] using passed)
    | succ k =>
      simp only [hasRank, Bool.and_eq_true, Bool.or_eq_true, Bool.not_eq_true', decide_eq_true_eq,
        List.isEmpty_eq_false_iff_exists_mem, List.mem_filter] at passed
      obtain ⟨y, _, below⟩ | ⟨nonempty, distinct, length⟩ := passed.2
      · exact .inl ⟨rfl, y, ih below⟩
      · exact .inr ⟨_, nonempty, distinct, length, fun y hy => ih (List.mem_filter.1 (List.mem_of_mem_take hy)).2⟩

theorem rank_of_rows {C : Class X} {d} (sequence rows) (passed : hasRank ways (rowsOf C rows) sequence d) :
    ∃ xs, Rank ways true C xs d :=
  ⟨sequence, (rank_of_check passed).mono rowsOf_subset (Nat.le_refl d)⟩

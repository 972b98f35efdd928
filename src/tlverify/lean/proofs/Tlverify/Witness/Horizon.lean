import Tlverify.Forms.Append
import Tlverify.Forms.Horizon
import Tlverify.Witness.Ranks

/-! # A witness for B_T is one for B with at most T levels -/

theorem BT_witness {X : Type} [Inhabited X] {C : Class X} {T d} (sequence : List X) (rows)
    (passed : sequence.length ≤ T ∧ hasRank 2 (rowsOf C rows) sequence d) : HasBT T C d :=
  have rank := (rank_of_check passed.2).mono rowsOf_subset (Nat.le_refl d)
  hasBT_iff_rank.2 ⟨_, by simp [passed.1], rank.append (.replicate (T - sequence.length) default)⟩

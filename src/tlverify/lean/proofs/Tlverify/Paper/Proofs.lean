import Tlverify.Paper.Proofs.BranchTree
import Tlverify.Paper.Proofs.Examples
import Tlverify.Paper.Proofs.FortyTwo
import Tlverify.Paper.Proofs.Minimax
import Tlverify.Paper.Proofs.Sauer
import Tlverify.Paper.Proofs.Separations
import Tlverify.Paper.Statements

/-! # Every statement, with the lemmas that prove it -/

namespace Paper

theorem results : Results where
  theorem_1_constant _ _ _ finite long :=
    minimaxBetween (le_BT_of_le_B (finite ▸ ENat.le_refl) long) (ENat.cast_le.1 (finite ▸ BT_le_B))
  theorem_1_logarithmic C _ T finite infinite :=
    minimaxBetween (le_BT_of_le_B (infinite ▸ ENat.le_infinity) (Nat.log2_self_le (Nat.succ_ne_zero T)))
      (BT_le_log (finite ▸ ENat.le_refl))
  theorem_1_linear C T infinite :=
    minimaxBetween (by simpa using min_D_le_BT (C := C) (k := T) (T := T) (infinite ▸ ENat.le_infinity))
      BT_between.upper
  proposition_1 _ := ⟨D_le_B, B_le_L⟩
  theorem_3_deterministic _ _ := optimalMistakes_eq_BT
  theorem_3_randomized _ _ := minimaxBetween (Nat.le_refl _) (Nat.le_refl _)
  theorem_3_at_most_B _ _ := ⟨BT_le_B, BT_between.upper⟩
  theorem_3_sauer _ _ _ := sauer
  theorem_3_at_least_D _ _ _ := min_D_le_BT
  theorem_3_at_least_B _ _ _ := min_B_le_BT
  lemma_1 _ _ below := le_BT_of_le_B below (by omega)
  proposition_2 _ := DS_le_D
  proposition_2_separation _ positive := (edgeTree_dimensions positive).imp_right And.right
  DS_at_most_G _ := DS_le_G
  proposition_3_small_G _ positive := (edgeTree_dimensions positive).2
  proposition_3_small_D _ positive := (cantor_dimensions positive).imp_right And.left
  proposition_4_separation _ := branchTree_dimensions
  proposition_5 _ _ := log_NT_le_B
  proposition_5_needs_rounding := rounding_is_needed
  proposition_5_separation _ := staggeredTree_dimensions
  forty_two_needed _ := forty_two_needed
  forty_two_suffice := forty_two_suffice
  tables_agree _ := tables_agree

end Paper

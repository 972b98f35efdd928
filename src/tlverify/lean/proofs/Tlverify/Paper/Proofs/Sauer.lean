import Tlverify.Game.Sauer
import Tlverify.Paper.Proofs.Dimensions

/-! # The bound of Section 3.2, with binomial coefficients and with a logarithm -/

namespace Paper

theorem pascal_eq_zero {n i} (larger : n < i) : pascal n i = 0 := by
  fun_induction pascal n i <;> grind

theorem pascal_mul (i j : Nat) : pascal (i + j) i * (factorial i * factorial j) = factorial (i + j) := by
  induction i generalizing j with
  | zero => simp [pascal, factorial]
  | succ i ih =>
    induction j with
    | zero =>
      have := ih 0
      simp only [Nat.add_zero, pascal, factorial, pascal_eq_zero (Nat.lt_succ_self i)] at this ⊢
      grind
    | succ j left =>
      have above := ih (j + 1)
      rw [show i + (j + 1) = i + 1 + j by omega] at above
      simp only [pascal, factorial] at *
      grind

theorem binom_eq_pascal (n i : Nat) : binom n i = pascal n i := by
  have positive : ∀ m, 0 < factorial m := fun m => by induction m <;> simp_all [factorial]
  by_cases within : i ≤ n
  · obtain ⟨j, rfl⟩ := Nat.exists_eq_add_of_le within
    rw [binom, if_pos (by omega), Int.toNat_natCast, Int.toNat_natCast, show (↑(i + j) - ↑i : Int).toNat = j by omega,
      ← pascal_mul i j, Nat.mul_div_cancel _ (Nat.mul_pos (positive i) (positive j))]
  · rw [binom, if_neg (by omega), pascal_eq_zero (by omega)]

theorem smallSubsets_le_pow (n d) : smallSubsets n (d + 1) ≤ (n + 1) ^ d := by
  induction n generalizing d with
  | zero => simp [smallSubsets_zero]
  | succ n ih =>
    cases d with
    | zero => simp [smallSubsets, pascal]
    | succ d =>
      calc smallSubsets (n + 1) (d + 2)
        _ ≤ (n + 1) ^ (d + 1) + (n + 1) ^ d := smallSubsets_succ .. ▸ Nat.add_le_add (ih (d + 1)) (ih d)
        _ = (n + 1) ^ d * (n + 2) := rfl
        _ ≤ (n + 2) ^ d * (n + 2) := Nat.mul_le_mul_right _ (Nat.pow_le_pow_left (Nat.le_succ _) d)

variable {X Y : Type} [Nonempty X] {C : ConceptClass X Y} {T d : Nat}

theorem two_pow_BT_le (bound : D C ≤ d) : 2 ^ BT C T ≤ smallSubsets T (d + 1) := by
  have ⟨xs, length, rank⟩ := le_BT_iff.1 (Nat.le_refl (BT C T))
  have count := rank.sauer (d := d) fun q shattered => ENat.le_trans (le_D_iff.2 ⟨q, rfl, shattered⟩) bound
  rwa [length] at count

theorem sauer (bound : D C ≤ d) : 2 ^ BT C T ≤ ((List.range (d + 1)).map fun i : Nat => binom T i).sum := by
  simpa only [binom_eq_pascal, smallSubsets] using two_pow_BT_le bound

theorem BT_le_log (bound : D C ≤ d) : BT C T ≤ d * (T.log2 + 1) := by
  apply (Nat.pow_le_pow_iff_right (a := 2) (by decide)).1
  calc 2 ^ BT C T
    _ ≤ (T + 1) ^ d := Nat.le_trans (two_pow_BT_le bound) (smallSubsets_le_pow T d)
    _ ≤ (2 ^ (T.log2 + 1)) ^ d := Nat.pow_le_pow_left Nat.lt_log2_self d
    _ = 2 ^ (d * (T.log2 + 1)) := (Nat.pow_mul' ..).symm

end Paper

import Tlverify.Paper.Proofs.Dimensions

/-!
# The Sauer-type bound of Section 3.2

Count the subsequences that the class shatters in the sense of D. A sequence of rank `k` has at
least 2^k of them, and none is longer than D.
-/

namespace Paper

open Classical

variable {X Y : Type} {V : Concepts X Y} {P Q : List X → Prop} {xs : List X} {k d : Nat}

/-- The number of subsequences, by position, for which `P` holds. -/
noncomputable def subsequences (P : List X → Prop) : List X → Nat
  | [] => if P [] then 1 else 0
  | x :: rest => subsequences P rest + subsequences (fun later => P (x :: later)) rest

/-- Inclusion and exclusion. -/
theorem subsequences_add {Either Both : List X → Prop} (either : ∀ q, P q ∨ Q q → Either q)
    (both : ∀ q, P q → Q q → Both q) :
    subsequences P xs + subsequences Q xs ≤ subsequences Either xs + subsequences Both xs := by
  induction xs generalizing P Q Either Both with
  | nil => have := either []; have := both []; simp only [subsequences]; grind
  | cons x xs ih =>
    have skipping := ih either both
    have taking := ih (fun q => either (x :: q)) (fun q => both (x :: q))
    simp only [subsequences]
    omega

theorem subsequences_mono (h : ∀ q, P q → Q q) : subsequences P xs ≤ subsequences Q xs := by
  have := subsequences_add (xs := xs) (Q := P) (Both := P) (fun q p => h q (p.elim id id)) fun _ p _ => p
  omega

def Shatters (V : Concepts X Y) (xs : List X) : Prop := SetRank V xs xs.length

/-- If both sides of a branching node shatter `q`, the whole shatters that node's point and then `q`. -/
theorem many_shattered (rank : SetRank V xs k) : 2 ^ k ≤ subsequences (Shatters V) xs := by
  induction xs generalizing V k with
  | nil => simp [subsequences, Shatters, SetRank, rank.1, rank.2]
  | cons x xs ih =>
    rcases rank with ⟨y, below⟩ | ⟨a, b, differ, left, right⟩
    · exact Nat.le_add_right_of_le (Nat.le_trans (ih below) (subsequences_mono fun _ => SetRank.of_giving))
    · have sum := subsequences_add (xs := xs) (P := Shatters (V.giving x a)) (Q := Shatters (V.giving x b))
        (Either := Shatters V) (Both := fun q => Shatters V (x :: q))
        (fun _ side => side.elim .of_giving .of_giving) fun _ onLeft onRight => .inr ⟨a, b, differ, onLeft, onRight⟩
      have := ih left
      have := ih right
      have : 2 ^ k ≤ 2 ^ (k - 1 + 1) := Nat.pow_le_pow_right (by decide) (by omega)
      rw [subsequences]
      omega

/-! ## Binomial coefficients -/

def pascal : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, i + 1 => pascal n i + pascal n (i + 1)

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

/-- The number of subsets of `n` things with fewer than `d` members. -/
def smallSubsets (n d : Nat) : Nat := ((List.range d).map (pascal n)).sum

theorem smallSubsets_next (n d) : smallSubsets n (d + 1) = smallSubsets n d + pascal n d := by
  simp [smallSubsets, List.range_succ]

theorem smallSubsets_zero (d) : smallSubsets 0 (d + 1) = 1 := by
  induction d with
  | zero => rfl
  | succ d ih => rw [smallSubsets_next, ih, pascal]

theorem smallSubsets_succ (n d) : smallSubsets (n + 1) d = smallSubsets n d + smallSubsets n (d - 1) := by
  induction d with
  | zero => rfl
  | succ d ih => cases d <;> simp_all [smallSubsets_next, pascal] <;> omega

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

theorem few_subsequences (short : ∀ q, P q → q.length < d) : subsequences P xs ≤ smallSubsets xs.length d := by
  induction xs generalizing P d with
  | nil => have := short []; cases d <;> grind [subsequences, smallSubsets_zero]
  | cons x xs ih =>
    rw [List.length_cons, smallSubsets_succ]
    exact Nat.add_le_add (ih short) (ih fun q h => Nat.lt_sub_of_add_lt (short _ h))

/-! ## The bound -/

variable [Nonempty X] {C : ConceptClass X Y} {T : Nat}

theorem two_pow_BT_le (bound : D C ≤ d) : 2 ^ BT C T ≤ smallSubsets T (d + 1) := by
  have ⟨xs, length, rank⟩ := le_BT_iff.1 (Nat.le_refl (BT C T))
  refine Nat.le_trans (many_shattered rank) (length ▸ few_subsequences fun q shattered => ?_)
  exact Nat.lt_succ_of_le (ENat.le_trans (le_D_iff.2 ⟨q, rfl, shattered⟩) bound)

theorem sauer (bound : D C ≤ d) : 2 ^ BT C T ≤ ((List.range (d + 1)).map fun i : Nat => binom T i).sum := by
  simpa only [binom_eq_pascal, smallSubsets] using two_pow_BT_le bound

theorem BT_le_log (bound : D C ≤ d) : BT C T ≤ d * (T.log2 + 1) := by
  apply (Nat.pow_le_pow_iff_right (a := 2) (by decide)).1
  calc 2 ^ BT C T
    _ ≤ (T + 1) ^ d := Nat.le_trans (two_pow_BT_le bound) (smallSubsets_le_pow T d)
    _ ≤ (2 ^ (T.log2 + 1)) ^ d := Nat.pow_le_pow_left Nat.lt_log2_self d
    _ = 2 ^ (d * (T.log2 + 1)) := (Nat.pow_mul' ..).symm

end Paper

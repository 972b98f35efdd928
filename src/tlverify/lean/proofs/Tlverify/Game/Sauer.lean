import Tlverify.Game.SetRank

/-!
# A bound of Sauer's type on the rank of a sequence

Count the subsequences that the class shatters in the sense of D. A sequence of rank `k` has at
least 2^k of them, and none is longer than D.
-/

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

/-! ## Counting short subsequences -/

def pascal : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, i + 1 => pascal n i + pascal n (i + 1)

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

theorem few_subsequences (short : ∀ q, P q → q.length < d) : subsequences P xs ≤ smallSubsets xs.length d := by
  induction xs generalizing P d with
  | nil => have := short []; cases d <;> grind [subsequences, smallSubsets_zero]
  | cons x xs ih =>
    rw [List.length_cons, smallSubsets_succ]
    exact Nat.add_le_add (ih short) (ih fun q h => Nat.lt_sub_of_add_lt (short _ h))

theorem SetRank.sauer (rank : SetRank V xs k) (short : ∀ q, Shatters V q → q.length ≤ d) :
    2 ^ k ≤ smallSubsets xs.length (d + 1) :=
  Nat.le_trans (many_shattered rank) (few_subsequences fun q shattered => Nat.lt_succ_of_le (short q shattered))

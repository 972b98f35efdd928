import Tlverify.Forms.RankTrees
import Tlverify.Witness.Rows

/-! # A tree for B can be huge, so its witness is the sequence and the concepts at its leaves -/

variable {X : Type}

def hasRank (V : Class X) : List X → Nat → Bool
  | _, 0 => !V.isEmpty
  | [], _ + 1 => false
  | x :: rest, k + 1 =>
    let labels := (V.map (· x)).eraseDups
    let leaving (rank : Nat) := labels.filter fun y => hasRank (giving V x y) rest rank
    2 ^ (k + 1) ≤ V.length &&
      (!(leaving (k + 1)).isEmpty || (leaving k).any fun a => (leaving k).any (a != ·))

theorem rank_of_check {V : Class X} {xs k} (passed : hasRank V xs k) : Rank true V xs k := by
  induction xs generalizing V k with
  | nil => cases k <;> simp_all [hasRank, Rank]
  | cons x xs ih =>
    cases k with
    | zero => exact Rank.zero (by simpa [hasRank] using passed)
    | succ k =>
      simp only [hasRank, Bool.and_eq_true, Bool.or_eq_true, Bool.not_eq_true', List.any_eq_true,
        List.isEmpty_eq_false_iff_exists_mem, List.mem_filter, bne_iff_ne] at passed
      obtain ⟨y, _, below⟩ | ⟨a, ⟨_, left⟩, b, ⟨_, right⟩, differ⟩ := passed.2
      · exact .inl ⟨rfl, y, ih below⟩
      · exact .inr ⟨a, b, differ, ih left, ih right⟩

theorem B_witness {C : Class X} {d} (sequence rows) (passed : hasRank (rowsOf C rows) sequence d) : HasB C d :=
  hasB_iff.2 ⟨sequence, (rank_of_check passed).mono rowsOf_subset (Nat.le_refl d)⟩

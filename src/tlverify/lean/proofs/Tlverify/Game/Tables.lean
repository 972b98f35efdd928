import Tlverify.Forms.Rank
import Tlverify.Game.SetRank

/-! # On a table, the two recursions for the rank agree -/

variable {X : Type} {C : Class X} {xs : List X} {k : Nat}

theorem giving_members {x y} : Concepts.giving (· ∈ C) x y = (· ∈ giving C x y) :=
  funext fun _ => propext mem_giving.symm

theorem setRank_iff : SetRank (· ∈ C) xs k ↔ Rank 2 true C xs k := by
  induction xs generalizing C k with
  | nil => cases C <;> simp [SetRank, Rank]
  | cons x xs ih =>
    simp only [SetRank, Rank, giving_members, ih, true_and]
    exact or_congr_right ⟨fun ⟨_, _, differ, left, right⟩ => .two differ left right, Several.pair⟩

import Tlverify.Forms.Sides
import Tlverify.Forms.LossCube
import Tlverify.Forms.RankTrees

/-! # D ≤ VC with the labels 0 and 1, where each node has both -/

variable {X : Type} {C : Class X}

theorem Rank.hasCube {xs k} (rank : Rank 2 false C xs k) (bits : ∀ c ∈ C, ∀ x, c x ≤ 1) :
    hasCube C (xs.map fun x => (x, 0, 1)) := by
  induction xs generalizing C k with
  | nil => simpa [_root_.hasCube] using rank.1
  | cons x xs ih =>
    obtain ⟨⟨⟩, _⟩ | several := rank
    have ⟨a, b, differ, left, right⟩ := several.pair
    have ⟨zero, one⟩ := zero_and_one (P := (Rank 2 false · xs (k - 1))) (bits · · x) differ (·.ne_nil) left right
    simp [_root_.hasCube, ih zero fun c hc => bits c (giving_subset hc), ih one fun c hc => bits c (giving_subset hc)]

theorem D_le_VC (bits : ∀ c ∈ C, ∀ x, c x ≤ 1) {d} (has : HasD C d) : HasVC C d := by
  obtain ⟨xs, rfl, rank⟩ := hasD_iff.1 has
  exact HasN.hasVC (by simpa using hasN_of_hasCube _ (rank.hasCube bits)) bits

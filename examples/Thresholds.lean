/- Thresholds have D ≤ 1 on any number of points, and B grows without bound. docs/papers.md says how to run this. -/
import Tlverify.Paper.Proofs

namespace Paper

/-- The thresholds on the points 0, 1, … below `n`, which may be infinite. -/
def thresholds (n : ENat) : ConceptClass (Level n) Bool :=
  ⟨fun c => ∃ k : Nat, c = fun x => decide (x.val < k), _, 0, rfl⟩

variable {n : ENat} [Nonempty (Level n)]

/-- An upper bound takes a tree apart: no two points have all four patterns. -/
theorem thresholds_D : D (thresholds n) ≤ 1 := by
  refine ENat.le_of_finite fun d below => show d ≤ 1 from Nat.le_of_not_lt fun two => ?_
  have ⟨[x, x'], _, rank⟩ := le_D_iff.1 (ENat.smaller two below)
  simp [SetRank, Concepts.giving, thresholds, Membership.mem] at rank
  grind

/-- A lower bound gives a witness. This one is for NT, and Proposition 5 passes it on to B. -/
theorem thresholds_B (k : Nat) (enough : k ≤ n) : (k + 1).log2 ≤ B (thresholds n) :=
  results.proposition_5 _ k <| le_sup
    ⟨fun i => ⟨i, ENat.smaller i.isLt enough⟩, fun _ => true, fun _ => false, by simp,
      fun ones _ => ⟨_, ⟨ones, rfl⟩, by simp⟩⟩

theorem D_below_B (three : (3 : Nat) ≤ n) : D (thresholds n) < B (thresholds n) := fun reversed =>
  absurd (show 2 ≤ 1 from ENat.le_trans (thresholds_B 3 three) (ENat.le_trans reversed thresholds_D)) (by decide)

/-- On infinitely many points, the logarithmic case of the trichotomy occurs. -/
theorem separation : D (thresholds infinity) ≤ 1 ∧ B (thresholds infinity) = infinity := by
  have : Nonempty (Level infinity) := ⟨0, trivial⟩
  refine ⟨thresholds_D, ENat.le_antisymm ENat.le_infinity (ENat.le_of_finite fun b _ => ?_)⟩
  simpa [Nat.sub_add_cancel b.one_le_two_pow] using thresholds_B (n := infinity) (2 ^ b - 1) trivial

#print axioms D_below_B
#print axioms separation

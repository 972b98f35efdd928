import Tlverify.Paper.Proofs.Tables
import Tlverify.Relations.NT_B
import Tlverify.Search.Cubes
import Tlverify.Witness.Chains

/-! # Two tables, which the kernel checks -/

namespace Paper

/-- The thresholds on five points. -/
def fiveThresholds : Class (Fin 5) :=
  (List.range 6).map fun ones x => if x.val < ones then 1 else 0

theorem rounding_is_needed : ∃ C : ConceptClass (Fin 5) Nat, NT C = 5 ∧ B C = 2 := by
  have nonempty : fiveThresholds ≠ [] := nofun
  have chain : _root_.HasNT fiveThresholds 5 := NT_witness ((List.finRange 5).map (·, 1, 0)) (by decide +kernel)
  have boundNT : AtMost (_root_.HasNT fiveThresholds) 5 := NT_by_concepts (by decide)
  have boundB : AtMost (HasB fiveThresholds) 2 := (L_by_concepts (by decide)).by_relation _root_.B_le_L
  refine ⟨ofList fiveThresholds nonempty, ENat.le_antisymm (sup_le_iff.2 boundNT) (le_sup chain), ?_⟩
  rw [B, hasB_ofList]
  exact ENat.le_antisymm (sup_le_iff.2 boundB) (le_sup (NT_le_B chain))

/-- The class `ds3-cyclic` of the atlas. The whole of it is a pseudo-cube. -/
def fortyTwo : Class (Fin 3) := table 3 [
  [0, 0, 0], [1, 1, 1], [2, 0, 2], [3, 2, 1], [2, 3, 3], [4, 2, 4], [5, 4, 3],
  [4, 5, 5], [6, 4, 0], [1, 6, 5], [6, 0, 6], [0, 6, 1], [2, 1, 6], [0, 2, 2],
  [3, 1, 3], [4, 3, 2], [3, 4, 4], [5, 3, 5], [6, 5, 4], [5, 6, 0], [1, 5, 6],
  [6, 0, 0], [1, 6, 1], [2, 0, 6], [0, 2, 1], [2, 1, 3], [4, 2, 2], [3, 4, 3],
  [4, 3, 5], [6, 4, 4], [5, 6, 5], [6, 5, 6], [0, 6, 0], [1, 1, 6], [0, 0, 2],
  [3, 1, 1], [2, 3, 2], [3, 2, 4], [5, 3, 3], [4, 5, 4], [5, 4, 0], [1, 5, 5]]

theorem forty_two_suffice :
    ∃ (concepts : List (Fin 3 → Nat)) (nonempty : concepts ≠ []),
      concepts.length = 42 ∧ N (ofList concepts nonempty) ≤ 1 ∧ 3 ≤ DS (ofList concepts nonempty) := by
  have nonempty : fortyTwo ≠ [] := nofun
  have small : AtMost (_root_.HasN fortyTwo) 1 := N_by_search every_point (by decide +kernel)
  have closed : ∀ c ∈ fortyTwo, ∀ i, ∃ neighbour ∈ fortyTwo, ∀ j, neighbour j ≠ c j ↔ j = i := by decide +kernel
  exact ⟨fortyTwo, nonempty, rfl, sup_le_iff.2 small, le_sup (k := 3) ⟨id, fortyTwo, nonempty, fun _ => id, closed⟩⟩

end Paper

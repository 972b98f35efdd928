import Tlverify.Witness.Rows

/-! # A pseudo-cube is checked against the definition itself -/

theorem DS_witness {X : Type} {C : Class X} (points : List X) (rows)
    (passed : (rowsOf C rows).isEmpty = false ∧ ∀ c ∈ rowsOf C rows, ∀ i : Fin points.length,
      ∃ neighbour ∈ rowsOf C rows, ∀ j : Fin points.length, neighbour points[j] ≠ c points[j] ↔ j = i) :
    HasDS C points.length :=
  ⟨(points[·]), _, List.isEmpty_eq_false_iff.1 passed.1, rowsOf_subset, passed.2⟩

import Tlverify.MoreDefinitions.Lists
import Tlverify.Witness.PseudoCubes

/-! # A pseudo-cube for lists -/

theorem ListDS_witness {X : Type} {C : Class X} {k} (points rows given)
    (passed : isPseudoCube k points (rowsOf C rows) given) : HasListDS k C points.length :=
  have ⟨nonempty, each⟩ := neighbours_of_check passed
  ⟨(points[·]), _, nonempty, rowsOf_subset, each⟩

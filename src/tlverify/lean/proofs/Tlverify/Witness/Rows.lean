import Tlverify.Definitions

/-! # Naming concepts by the numbers of their rows -/

def rowsOf {X : Type} (C : Class X) (rows : List Nat) : Class X :=
  rows.filterMap (C[·]?)

theorem rowsOf_subset {X : Type} {C : Class X} {rows} : rowsOf C rows ⊆ C := fun _ member =>
  have ⟨_, _, found⟩ := List.mem_filterMap.1 member
  List.mem_of_getElem? found

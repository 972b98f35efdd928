import Tlverify.Definitions

/-! # A chain is checked against the definition itself. Each entry is a point with its `f` and `g`. -/

theorem NT_witness {X : Type} {C : Class X} (steps : List (X × Label × Label))
    (passed : (∀ i : Fin steps.length, steps[i].2.1 ≠ steps[i].2.2) ∧ ∀ k ≤ steps.length,
      ∃ c ∈ C, ∀ i : Fin steps.length, c steps[i].1 = if i.val < k then steps[i].2.1 else steps[i].2.2) :
    HasNT C steps.length :=
  ⟨_, _, _, passed⟩

import Tlverify.Forms.DeepTrees

/-! # B ≤ L -/

theorem B_le_L {X : Type} {C : Class X} {d} (has : HasB C d) : HasL C d :=
  have ⟨_, tree, shattered, branches, _⟩ := has
  (tree.deep shattered branches).hasL

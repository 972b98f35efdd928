import Tlverify.Forms.Deep
import Tlverify.Forms.Paths

/-! # The recursion for Littlestone trees says the same as the definition -/

variable {X : Type} {C : Class X} {d : Nat}

/-- A node that does not branch is passed by taking one child. -/
theorem Tree.deep {depth} (tree : Tree X depth) (shattered : tree.ShatteredBy C)
    (branches : tree.Branches d) : Deep C d := by
  induction tree generalizing C d with
  | leaf => exact Tree.branches_leaf.1 branches ▸ Tree.shattered_leaf.1 shattered
  | node x a b left right ihLeft ihRight =>
    have ⟨onLeft, onRight⟩ := Tree.shattered_node.1 shattered
    by_cases same : a = b
    · subst same
      exact (ihLeft onLeft (Tree.branches_same.1 branches).1).mono giving_subset
    · have ⟨inLeft, inRight⟩ := (Tree.branches_differ same).1 branches
      have deep : Deep C (d - 1 + 1) := ⟨x, a, b, same, ihLeft onLeft inLeft, ihRight onRight inRight⟩
      exact deep.shorten (by omega)

theorem HasL.deep (has : HasL C d) : Deep C d :=
  have ⟨tree, shattered, branches⟩ := has
  tree.deep shattered branches

theorem Deep.hasL (deep : Deep C d) : HasL C d := by
  induction d generalizing C with
  | zero => exact ⟨.leaf, Tree.shattered_leaf.2 deep, Tree.branches_leaf.2 rfl⟩
  | succ d ih =>
    have ⟨x, a, b, differ, onLeft, onRight⟩ := deep
    have ⟨left, hl⟩ := ih onLeft
    have ⟨right, hr⟩ := ih onRight
    exact ⟨.node x a b left right, Tree.shattered_node.2 ⟨hl.1, hr.1⟩,
      (Tree.branches_differ differ).2 ⟨hl.2, hr.2⟩⟩

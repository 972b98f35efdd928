import Tlverify.Cells

/-! # What the definitions about paths say of a root and its two subtrees -/

namespace Tree

variable {X : Type} {V : Class X} {depth k : Nat} {x : X} {a b : Label} {left right : Tree X depth}

theorem forall_paths {P : List (Step X) → Prop} : (∀ path ∈ (node x a b left right).paths, P path) ↔
    (∀ path ∈ left.paths, P (⟨x, a, a != b⟩ :: path)) ∧
    (∀ path ∈ right.paths, P (⟨x, b, a != b⟩ :: path)) := by
  simp only [paths, List.forall_mem_append, List.forall_mem_map]

theorem shattered_leaf : (leaf : Tree X 0).ShatteredBy V ↔ V ≠ [] := by
  cases V <;> simp [ShatteredBy, paths]

theorem shattered_node : (node x a b left right).ShatteredBy V ↔
    left.ShatteredBy (giving V x a) ∧ right.ShatteredBy (giving V x b) := by
  simp only [ShatteredBy, forall_paths, List.forall_mem_cons, mem_giving, and_assoc]

theorem branches_leaf : (leaf : Tree X 0).Branches k ↔ k = 0 := by
  simp [Branches, paths]

theorem branches_same : (node x a a left right).Branches k ↔ left.Branches k ∧ right.Branches k := by
  simp [Branches, forall_paths]

theorem branches_differ (h : a ≠ b) :
    (node x a b left right).Branches k ↔ left.Branches (k - 1) ∧ right.Branches (k - 1) := by
  simp [Branches, forall_paths, h]

end Tree

import Tlverify.Definitions

/-! # A tree is checked against the definition itself, path by path -/

variable {X : Type} {C : Class X} {d : Nat}

instance (tree : Tree X d) : Decidable (tree.ShatteredBy C) :=
  inferInstanceAs (Decidable (∀ path ∈ tree.paths, ∃ c ∈ C, ∀ step ∈ path, c step.point = step.label))

instance (tree : Tree X d) (k) : Decidable (tree.Branches k) :=
  inferInstanceAs (Decidable (∀ path ∈ tree.paths, k ≤ path.countP Step.branches))

theorem L_witness (tree : Tree X d) (passed : tree.ShatteredBy C ∧ tree.Branches d) : HasL C d :=
  ⟨tree, passed⟩

theorem D_witness (sequence : List X) (tree : Tree X d)
    (passed : tree.ShatteredBy C ∧ tree.Branches d ∧ ∀ path ∈ tree.paths, path.map Step.point = sequence) :
    HasD C d :=
  ⟨tree, passed.1, passed.2.1, sequence, passed.2.2⟩

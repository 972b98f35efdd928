import Tlverify.Definitions

/-! # B at a depth, for a claim that has one -/

/-- As B, but the tree has exactly `T` levels. -/
def HasBT {X : Type} (T : Nat) (C : Class X) (d : Nat) : Prop :=
  ∃ tree : Tree X T, tree.ShatteredBy C ∧ tree.Branches d ∧ tree.OnePointALevel

noncomputable def BT {X : Type} (T : Nat) (C : Class X) := largest (HasBT T C)

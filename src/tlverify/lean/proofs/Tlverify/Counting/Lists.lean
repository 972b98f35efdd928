import Tlverify.Forms.ListPseudoCube
import Tlverify.Forms.ListTrees
import Tlverify.Largest

/-! # For lists of k labels, an object of size d needs (k + 1)^d concepts -/

variable {X : Type} {C : Class X} {k high : Nat}

theorem ListDS_by_concepts (few : C.length < (k + 1) ^ (high + 1)) : AtMost (HasListDS k C) high :=
  .of_none fun _ larger has =>
    have ⟨_, _, rank⟩ := has.closed.rank
    Nat.not_le_of_lt few (rank.mono (List.Subset.refl _) larger).count

theorem ListB_by_concepts (few : C.length < (k + 1) ^ (high + 1)) : AtMost (HasListB k C) high :=
  .of_none fun _ larger has =>
    have ⟨_, rank⟩ := hasListB_iff.1 has
    Nat.not_le_of_lt few (rank.mono (List.Subset.refl _) larger).count

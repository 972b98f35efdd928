import Tlverify.Forms.DeepTrees
import Tlverify.Largest

/-! # A tree of depth d needs 2^d concepts -/

variable {X : Type} {C : Class X} {k : Nat}

theorem L_by_concepts (few : C.length < 2 ^ (k + 1)) : AtMost (HasL C) k :=
  .of_none fun _ larger has => Nat.not_le_of_lt few (has.deep.shorten larger).count

theorem SG_by_concepts (few : C.length < 2 ^ (k + 1)) : AtMost (HasSG C) k :=
  L_by_concepts (by rwa [loss, List.length_map])

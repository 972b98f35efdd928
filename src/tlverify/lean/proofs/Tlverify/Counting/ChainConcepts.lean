import Tlverify.Forms.Chain
import Tlverify.Largest

/-! # A chain of size d needs d + 1 concepts -/

theorem NT_by_concepts {X : Type} {C : Class X} {k} (few : C.length ≤ k + 1) : AtMost (HasNT C) k :=
  fun _ has => Nat.le_of_succ_le_succ (Nat.le_trans has.chain.count few)

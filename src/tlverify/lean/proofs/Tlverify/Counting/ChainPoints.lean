import Tlverify.Counting.Twins
import Tlverify.Forms.Chain
import Tlverify.Largest

/-! # NT is at most the number of points -/

theorem Chain.le_points {X : Type} {V : Class X} {past d points} (chain : Chain past V d)
    (essential : Essential V points) : d ≤ points.length := by
  induction d generalizing past V points with
  | zero => exact Nat.zero_le _
  | succ d ih =>
    have ⟨x, f, c, inV, differ, _, later⟩ := chain
    have ⟨_, gives⟩ := List.exists_mem_of_length_pos (Nat.lt_of_lt_of_le (Nat.succ_pos d) later.count)
    have ⟨_, fewer, rest⟩ := essential.narrow gives inV differ.symm
    exact Nat.lt_of_le_of_lt (ih later rest) fewer

theorem NT_by_points {n} {C : Class (Fin n)} (points) (passed : coversPoints C points) :
    AtMost (HasNT C) points.length :=
  fun _ has => has.chain.le_points (essential_of_check passed)

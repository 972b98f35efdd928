import Tlverify.Counting.Twins
import Tlverify.Forms.LossTree
import Tlverify.Largest

/-! # SG is at most the number of points: the path that always agrees never meets one twice -/

theorem Deep.loss_le_points {X : Type} {V : Class X} {d points} (deep : Deep (loss V) d)
    (essential : Essential V points) : d ≤ points.length := by
  induction d generalizing V points with
  | zero => exact Nat.zero_le _
  | succ d ih =>
    have ⟨x, y, agree, differ⟩ := deep.loss_root
    have ⟨c, gives⟩ := agree.loss_member
    have ⟨other, h⟩ := differ.loss_member
    have ⟨inV, differs⟩ := List.mem_filter.1 h
    have ⟨_, fewer, rest⟩ := essential.narrow gives inV (bne_iff_ne.1 differs)
    exact Nat.lt_of_le_of_lt (ih agree rest) fewer

theorem SG_by_points {n} {C : Class (Fin n)} (points) (passed : coversPoints C points) :
    AtMost (HasSG C) points.length :=
  fun _ has => (HasL.deep has).loss_le_points (essential_of_check passed)

import Tlverify.Forms.DeepTrees
import Tlverify.Forms.Loss

/-! # L ≤ SG: at each node, ask about the label of the first edge -/

theorem Deep.in_loss_class {X : Type} {C : Class X} {d} (deep : Deep C d) : Deep (loss C) d := by
  induction d generalizing C with
  | zero => exact fun empty => deep (List.map_eq_nil_iff.1 empty)
  | succ d ih =>
    have ⟨x, a, b, differ, left, right⟩ := deep
    refine ⟨(x, a), 0, 1, Nat.zero_ne_one, giving_loss_zero ▸ ih left, giving_loss_one ▸ ih (right.mono ?_)⟩
    intro c hc
    obtain ⟨inC, rfl⟩ := mem_giving.1 hc
    exact List.mem_filter.2 ⟨inC, bne_iff_ne.2 differ.symm⟩

theorem L_le_SG {X : Type} {C : Class X} {d} (has : HasL C d) : HasSG C d :=
  has.deep.in_loss_class.hasL

import Tlverify.Forms.DeepTrees
import Tlverify.Forms.Loss

/-! # The root of a tree of the loss class parts the concepts that give a label from the others -/

theorem Deep.loss_root {X : Type} {C : Class X} {d} (deep : Deep (loss C) (d + 1)) :
    ∃ x y, Deep (loss (giving C x y)) d ∧ Deep (loss (C.filter fun c => c x != y)) d := by
  have ⟨(x, y), a, b, differ, left, right⟩ := deep
  have both := zero_and_one (P := (Deep · d)) (loss_zero_one · · (x, y)) differ Deep.ne_nil left right
  rw [giving_loss_zero, giving_loss_one] at both
  exact ⟨x, y, both⟩

theorem Deep.loss_member {X : Type} {C : Class X} {d} (deep : Deep (loss C) d) : ∃ c, c ∈ C :=
  List.exists_mem_of_ne_nil C fun empty => deep.ne_nil (empty ▸ rfl)

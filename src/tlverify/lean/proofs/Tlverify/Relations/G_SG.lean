import Tlverify.Forms.Cube
import Tlverify.Forms.DeepTrees
import Tlverify.Forms.LossCube

/-! # G ≤ SG: a cube of the loss class is a tree with one question a level -/

theorem G_le_SG {X : Type} {C : Class X} {d} (has : HasG C d) : HasSG C d := by
  have ⟨x, f, g, differ, cube⟩ := has.loss_cube.cube
  exact Deep.hasL (by simpa using cube.deep differ (List.nodup_finRange d))

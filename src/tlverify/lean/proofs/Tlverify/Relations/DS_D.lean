import Tlverify.Forms.PseudoCube
import Tlverify.Forms.RankTrees

/-! # DS ≤ D -/

theorem DS_le_D {X : Type} {C : Class X} {d} (has : HasDS C d) : HasD C d :=
  hasD_iff.2 has.closed.rank

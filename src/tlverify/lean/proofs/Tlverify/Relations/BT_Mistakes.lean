import Tlverify.Forms.Horizon
import Tlverify.Game.Tables

/-! # The optimal number of mistakes in T rounds is B_T -/

variable {X : Type} {C : Class X}

theorem BT_le_Mistakes (T) {d} (has : HasBT T C d) : HasMistakes T C d :=
  hasMistakes_iff.2 (hasBT_iff_rank.1 has)

theorem Mistakes_le_BT (T) {d} (has : HasMistakes T C d) : HasBT T C d :=
  hasBT_iff_rank.2 (hasMistakes_iff.1 has)

import Tlverify.Forms.Horizon
import Tlverify.Game.Optimum
import Tlverify.Game.Tables

/-! # The optimal number of mistakes in T rounds is B_T -/

variable {X : Type} {C : Class X}

theorem hasMistakes_iff {T d} : HasMistakes T C d ↔ HasBT T C d := by
  simp only [HasMistakes, canForce_iff, setRank_iff, hasBT_iff_rank]

theorem BT_le_Mistakes (T) {d} (has : HasBT T C d) : HasMistakes T C d := hasMistakes_iff.2 has

theorem Mistakes_le_BT (T) {d} (has : HasMistakes T C d) : HasBT T C d := hasMistakes_iff.1 has

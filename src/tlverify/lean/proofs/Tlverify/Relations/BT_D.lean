import Tlverify.Forms.Horizon
import Tlverify.Game.Sauer
import Tlverify.Game.Tables

/-! # 2^(B_T) is at most the number of ways to choose at most D of T levels -/

theorem AtMost.BT_of_D {X : Type} {C : Class X} {d} (bound : AtMost (HasD C) d) (T) :
    AtMost (HasBT T C) (smallSubsets T (d + 1)).log2 := fun k has => by
  obtain ⟨xs, rfl, rank⟩ := hasBT_iff_rank.1 has
  have count := (setRank_iff.2 rank).sauer fun q shattered =>
    bound _ (hasD_iff.2 ⟨q, rfl, (setRank_iff.1 shattered).without_passing⟩)
  exact (Nat.le_log2 (Nat.ne_of_gt (Nat.lt_of_lt_of_le (Nat.two_pow_pos k) count))).2 count

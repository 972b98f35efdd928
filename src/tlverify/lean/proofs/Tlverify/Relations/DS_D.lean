import Tlverify.Forms.PseudoCube
import Tlverify.Forms.RankTrees

/-! # DS ≤ D -/

theorem DS_le_D {X : Type} {C : Class X} {d} (has : HasDS C d) : HasD C d := by
  have ⟨x, F, nonempty, subset, neighbours⟩ := has
  have rank := Closed.rank (fun c hc i _ => neighbours c hc i) nonempty (List.nodup_finRange d)
  exact hasD_iff.2 ⟨_, by simp, rank.mono subset (by simp)⟩

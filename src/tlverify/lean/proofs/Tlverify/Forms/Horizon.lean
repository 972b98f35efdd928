import Tlverify.Forms.RankTrees
import Tlverify.Largest
import Tlverify.MoreDefinitions.Horizon

/-! # B_T as a recursion -/

variable {X : Type} {C : Class X} {T d : Nat}

theorem hasBT_iff_rank : HasBT T C d ↔ ∃ xs, xs.length = T ∧ Rank 2 true C xs d := by
  refine ⟨fun ⟨tree, s, b, xs, f⟩ => ⟨xs, (tree.rank s b f).symm⟩, ?_⟩
  rintro ⟨xs, rfl, rank⟩
  have ⟨tree, s, b, f⟩ := rank.tree
  exact ⟨tree, s, b, xs, f⟩

theorem BT_by_levels : AtMost (HasBT T C) T := fun _ has =>
  have ⟨_, length, rank⟩ := hasBT_iff_rank.1 has
  length ▸ rank.le_length

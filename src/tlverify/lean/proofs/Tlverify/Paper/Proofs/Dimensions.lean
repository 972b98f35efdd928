import Tlverify.Paper.Proofs.Order
import Tlverify.Paper.Proofs.Sequences
import Tlverify.Paper.Proofs.Trees

/-! # D, B, B_T and L by their recursions, and what follows for their order -/

namespace Paper

variable {X Y : Type} [Nonempty X] {C : ConceptClass X Y} {T k : Nat}

theorem hasBT_zero : HasBT C T 0 :=
  have ⟨_, member⟩ := C.nonempty
  hasBT_iff.2 ⟨.replicate T Classical.ofNonempty, List.length_replicate, .zero member⟩

theorem BT_between : Between (HasBT C T) 0 T :=
  ⟨hasBT_zero, fun _ has => have ⟨_, length, rank⟩ := hasBT_iff.1 has; length ▸ rank.le_length⟩

theorem le_BT_iff : k ≤ BT C T ↔ ∃ xs, xs.length = T ∧ SetRank (· ∈ C) xs k :=
  ⟨fun below => (hasBT_iff.1 BT_between.attained).imp fun _ ⟨length, rank⟩ => ⟨length, rank.fewer below⟩,
   fun rank => BT_between.le_largest (hasBT_iff.2 rank)⟩

theorem le_D_iff : k ≤ D C ↔ ∃ xs, xs.length = k ∧ SetRank (· ∈ C) xs k := by
  refine ⟨fun below => ?_, fun rank => le_sup (hasBT_iff.2 rank)⟩
  have ⟨d, larger, has⟩ := exists_of_le_sup (Has := fun d => HasBT C d d) hasBT_zero below
  obtain ⟨xs, rfl, rank⟩ := hasBT_iff.1 has
  exact ⟨_, List.length_take_of_le larger, rank.take larger⟩

theorem le_B_iff : k ≤ B C ↔ ∃ xs, SetRank (· ∈ C) xs k := by
  refine ⟨fun below => ?_, fun ⟨xs, rank⟩ => le_sup ⟨_, hasBT_iff.2 ⟨xs, rfl, rank⟩⟩⟩
  have ⟨d, larger, _, has⟩ := exists_of_le_sup ⟨0, hasBT_zero⟩ below
  exact (hasBT_iff.1 has).imp fun _ ⟨_, rank⟩ => rank.fewer larger

/-! ## Proposition 1 -/

omit [Nonempty X] in
theorem D_le_B : D C ≤ B C :=
  sup_mono fun has => ⟨_, has⟩

theorem B_le_L : B C ≤ L C :=
  sup_mono fun ⟨_, _, _, fits⟩ => hasL_iff.2 (Tree.fits_iff.2 fits).deep

/-! ## B_T -/

theorem optimalMistakes_eq_BT : optimalMistakes C T = BT C T :=
  have := C.hasLabel
  congrArg largest (funext fun _ => propext (canForce_iff.trans hasBT_iff.symm))

theorem BT_le_B : BT C T ≤ B C :=
  le_sup ⟨T, BT_between.attained⟩

theorem le_BT_of_le_B (below : k ≤ B C) (long : 2 ^ k ≤ T + 1) : k ≤ BT C T :=
  have ⟨_, rank⟩ := le_B_iff.1 below
  have ⟨_, few, shorter⟩ := rank.shorten
  le_BT_iff.2 (shorter.lengthen (by omega))

theorem min_D_le_BT (below : k ≤ D C) : min k T ≤ BT C T :=
  have ⟨_, length, rank⟩ := le_D_iff.1 (ENat.smaller (Nat.min_le_left k T) below)
  le_BT_iff.2 (rank.lengthen (by omega))

theorem min_B_le_BT (below : k ≤ B C) : min k (T + 1).log2 ≤ BT C T :=
  le_BT_of_le_B (ENat.smaller (Nat.min_le_left ..) below) ((Nat.le_log2 (Nat.succ_ne_zero T)).1 (Nat.min_le_right ..))

end Paper

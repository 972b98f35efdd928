import Tlverify.Counting.ChainConcepts
import Tlverify.Counting.Halving
import Tlverify.Game.Tables
import Tlverify.Paper.Proofs.Dimensions
import Tlverify.Relations.B_L
import Tlverify.Relations.DS_D
import Tlverify.Relations.D_B
import Tlverify.Relations.G_SG
import Tlverify.Relations.N_DS
import Tlverify.Witness.Empty

/-! # On a table, the dimensions are those of which an exported theorem speaks -/

namespace Paper

variable {X : Type} [Nonempty X] {C : Class X} (nonempty : C ≠ []) {d : Nat}

omit [Nonempty X] in
theorem setDeep_iff : SetDeep (· ∈ C) d ↔ Deep C d := by
  induction d generalizing C with
  | zero => cases C <;> simp [SetDeep, Deep]
  | succ d ih => simp only [SetDeep, Deep, giving_members, ih]

theorem hasL_ofList : HasL (ofList C nonempty) = _root_.HasL C :=
  funext fun _ => propext (hasL_iff.trans (setDeep_iff.trans ⟨Deep.hasL, _root_.HasL.deep⟩))

theorem hasBT_ofList {T} : HasBT (ofList C nonempty) T d ↔ ∃ xs, xs.length = T ∧ Rank 2 true C xs d :=
  hasBT_iff.trans (exists_congr fun _ => and_congr_right fun _ => setRank_iff)

theorem hasD_ofList : (fun d => HasBT (ofList C nonempty) d d) = HasD C := by
  funext d
  refine propext ⟨fun has => ?_, fun ⟨tree, shattered, branches, xs, follows⟩ => ?_⟩
  · obtain ⟨xs, rfl, rank⟩ := (hasBT_ofList nonempty).1 has
    exact hasD_iff.2 ⟨xs, rfl, rank.without_passing⟩
  · exact (hasBT_ofList nonempty).2 ⟨xs, (tree.rank shattered branches follows).symm⟩

theorem hasB_ofList : (fun d => ∃ T, HasBT (ofList C nonempty) T d) = HasB C := by
  funext d
  simp only [hasBT_ofList, hasB_iff]
  exact propext ⟨fun ⟨_, xs, _, rank⟩ => ⟨xs, rank⟩, fun ⟨xs, rank⟩ => ⟨_, xs, rfl, rank⟩⟩

theorem tables_agree :
    N (ofList C nonempty) = _root_.N C ∧ DS (ofList C nonempty) = _root_.DS C ∧ G (ofList C nonempty) = _root_.G C ∧
    NT (ofList C nonempty) = _root_.NT C ∧ D (ofList C nonempty) = _root_.D C ∧ B (ofList C nonempty) = _root_.B C ∧
    L (ofList C nonempty) = _root_.L C := by
  have few : C.length < 2 ^ (C.length + 1) := Nat.lt_of_succ_lt Nat.lt_two_pow_self
  have boundL := L_by_concepts few
  have boundB := boundL.by_relation _root_.B_le_L
  have boundD := boundB.by_relation _root_.D_le_B
  have boundDS := boundD.by_relation _root_.DS_le_D
  rw [D, B, L, hasD_ofList, hasB_ofList, hasL_ofList]
  exact ⟨Between.sup_eq ⟨N_zero nonempty, boundDS.by_relation N_le_DS⟩, Between.sup_eq ⟨DS_zero nonempty, boundDS⟩,
    Between.sup_eq ⟨G_zero nonempty, (SG_by_concepts few).by_relation G_le_SG⟩,
    Between.sup_eq ⟨NT_zero nonempty, NT_by_concepts (Nat.le_succ C.length)⟩, Between.sup_eq ⟨D_zero nonempty, boundD⟩,
    Between.sup_eq ⟨B_zero nonempty, boundB⟩, Between.sup_eq ⟨L_zero nonempty, boundL⟩⟩

end Paper

import Tlverify.Forms.PseudoCube
import Tlverify.MoreDefinitions.Lists

/-! # A concept and its `k` neighbours have `k + 1` labels -/

theorem HasListDS.closed {X : Type} {C : Class X} {k d} (has : HasListDS k C d) : HasClosed (k + 1) C d := by
  have ⟨x, F, nonempty, within, each⟩ := has
  refine ⟨x, F, nonempty, within, fun _ c hc i _ => ?_⟩
  have ⟨neighbours, inF, length, distinct, differs⟩ := each c hc i
  refine ⟨(c :: neighbours).map (· (x i)), nofun, List.nodup_cons.2 ⟨fun same => ?_, distinct⟩, by simp [length],
    List.forall_mem_map.2 (List.forall_mem_cons.2 ⟨⟨c, hc, rfl, fun _ _ => rfl⟩, fun other member => ?_⟩)⟩
  · have ⟨other, member, same⟩ := List.mem_map.1 same
    exact (differs other member i).2 rfl same
  · exact ⟨other, inF member, rfl, fun j hj => Decidable.not_not.1 (mt (differs other member j).1 hj)⟩

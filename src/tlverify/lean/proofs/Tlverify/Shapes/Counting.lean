import Tlverify.Shapes.Points

/-! # A shape that needs more concepts, or more points, than the class has -/

namespace Shapes

variable {n : Nat} {C : Class (Fin n)} {shape : Shape}

def needsMoreThan (concepts : Nat) (shape : Shape) (owners conditions : Nat) : Bool :=
  forceAll Demand.force (demandsOf shape owners) fun demands =>
  Nat.blt concepts (need demands .nothing conditions)

theorem too_few_concepts (owners conditions : Nat)
    (passed : needsMoreThan C.length shape owners conditions) : ¬ Occurs C shape := by
  intro occurs
  have ⟨w⟩ := witness_exists occurs
  rw [needsMoreThan, forceAll_eq Demand.force_eq, Nat.blt_eq] at passed
  exact Nat.not_le.2 passed
    (Nat.le_trans (Witness.need_le (w.meets_all owners) ..) List.countP_le_length)

/-- What the conditions that give label `j` say between them. -/
def besides (demands : List Demand) (j : Nat) : Demand :=
  let giving := demands.filter (·.gives.testBit j)
  ⟨unionOver Demand.gives giving, unionOver Demand.avoids giving⟩

def valuesDiffer (shape : Shape) (a b : Slot) : Bool :=
  match valueOf shape a, valueOf shape b with
  | some y, some z => y != z
  | _, _ => false

/-- Some condition gives both labels. Another gives only the first, or their values differ. -/
def separates (shape : Shape) (owners : Nat) (demands : List Demand) (j k : Nat) : Bool :=
  (besides demands j).gives.testBit k &&
  ((besides demands j).avoids.testBit k || valuesDiffer shape (slotOf owners j) (slotOf owners k))

theorem Witness.points_differ {w : Witness C shape} {owners demands j k}
    (met : w.MeetsAll owners demands) (apart : separates shape owners demands j k) :
    w.point (entry owners j) ≠ w.point (entry owners k) := by
  simp only [separates, besides, Bool.and_eq_true, Bool.or_eq_true, testBit_unionOver,
    List.mem_filter] at apart
  have ⟨⟨d, ⟨listed, givesJ⟩, givesK⟩, reason⟩ := apart
  have ⟨c, _, meets⟩ := met d listed
  intro same
  have equal : w.label (slotOf owners j) = w.label (slotOf owners k) :=
    ((meets j).1 givesJ).symm.trans (same ▸ (meets k).1 givesK)
  rcases reason with ⟨e, ⟨listed, givesJ⟩, avoidsK⟩ | values
  · have ⟨c, _, meets⟩ := met e listed
    exact (meets k).2 avoidsK (by rw [Gives, ← same, ← equal]; exact (meets j).1 givesJ)
  · unfold valuesDiffer at values
    split at values
    next y z isY isZ => exact bne_iff_ne.1 values (by rw [← w.has_value isY, equal, w.has_value isZ])
    next => cases values

def pointsDiffer (shape : Shape) (o : Outline) (demands : List Demand) (a b : Nat) : Bool :=
  (labelsAtPoint o.owners o.labels a).any fun j => (labelsAtPoint o.owners o.labels b).any fun k =>
    separates shape o.owners demands j k || separates shape o.owners demands k j

/-- `distinct` selects points of the shape of which every two must differ. -/
theorem too_few_points (o : Outline) (distinct : Nat)
    (passed : o.withDemands C shape fun demands => Nat.blt (o.points n).length
      (clique (pointsDiffer shape o demands) (selected (List.range o.size) distinct)).length) :
    ¬ Occurs C shape := by
  intro occurs
  have ⟨⟨w, within⟩, tooMany⟩ := o.withDemands_sound passed occurs
  refine Nat.not_le.2 (Nat.blt_eq ▸ tooMany) (clique_le (fun i x => w.point i = x) ?_ ?_)
  · exact fun i chosen => ⟨_, within i (List.mem_range.1 (selected_subset _ _ chosen)), rfl⟩
  · intro a b apart x isA isB
    simp only [pointsDiffer, labelsAtPoint, List.any_eq_true, List.mem_filter, Nat.beq_eq,
      Bool.or_eq_true] at apart
    obtain ⟨j, ⟨_, rfl⟩, k, ⟨_, rfl⟩, apart | apart⟩ := apart
    · exact Witness.points_differ (w.meets_all _) apart (isA.trans isB.symm)
    · exact Witness.points_differ (w.meets_all _) apart (isB.trans isA.symm)

end Shapes

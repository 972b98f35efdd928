import Tlverify.Shapes.Needs

/-!
# The points of the class that a witness can do without

A shape with no values never needs the second of two twins, and cannot use a point that has fewer
labels than its conditions set against each other.
-/

namespace Shapes

variable {X : Type} {C : Class X} {shape : Shape}

/-- The code of each concept's label. -/
def codesAt (C : Class X) (x : X) : List Nat :=
  let labels := labelsOf C x
  C.map fun c => labels.idxOf (c x)

/-- The two points split the concepts alike. -/
def Twins (C : Class X) (x x' : X) : Prop :=
  codesAt C x = codesAt C x'

def Renames (C : Class X) (x x' : X) (rename : Label → Label) : Prop :=
  (∀ a b, rename a = rename b → a = b) ∧ ∀ c ∈ C, c x' = rename (c x)

theorem renaming_exists {x x'} (alike : Twins C x x') : ∃ rename, Renames C x x' rename := by
  have same : ∀ c ∈ C, code C x (c x) = code C x' (c x') := List.map_inj_left.1 alike
  have agree {c d} (hc : c ∈ C) (hd : d ∈ C) : c x = d x ↔ c x' = d x' :=
    ⟨fun h => eq_of_code_eq (mem_labelsOf hc x') (by rw [← same c hc, h, same d hd]),
     fun h => eq_of_code_eq (mem_labelsOf hc x) (by rw [same c hc, h, ← same d hd])⟩
  -- A label that no concept gives becomes one that is too large to be given.
  have ⟨top, below⟩ : ∃ top, ∀ c ∈ C, c x' < top :=
    ⟨(C.map (· x')).max?.getD 0 + 1, fun c h =>
      Nat.lt_succ_of_le (List.le_max?_getD_of_mem (List.mem_map_of_mem (f := (· x')) h))⟩
  have image (y : Nat) : ∃ z : Nat,
      (∃ c ∈ C, c x = y ∧ c x' = z) ∨ (∀ c ∈ C, c x ≠ y) ∧ z = top + y := by
    by_cases given : ∃ c ∈ C, c x = y
    · exact given.elim fun c h => ⟨c x', .inl ⟨c, h.1, h.2, rfl⟩⟩
    · exact ⟨_, .inr ⟨fun c hc h => given ⟨c, hc, h⟩, rfl⟩⟩
  have ⟨rename, spec⟩ := Classical.skolem.1 image
  refine ⟨rename, fun a b equal => ?_, fun c hc => ?_⟩
  · rcases spec a with ⟨c, hc, rfl, isA⟩ | ⟨_, isA⟩ <;>
      rcases spec b with ⟨d, hd, rfl, isB⟩ | ⟨_, isB⟩
    · exact (agree hc hd).2 (isA.trans (equal.trans isB.symm))
    · exact absurd (below c hc) (by rw [isA, equal, isB]; exact Nat.not_lt.2 (Nat.le_add_right ..))
    · exact absurd (below d hd) (by rw [isB, ← equal, isA]; exact Nat.not_lt.2 (Nat.le_add_right ..))
    · exact Nat.add_left_cancel (isA.symm.trans (equal.trans isB))
  · rcases spec (c x) with ⟨d, hd, agrees, image⟩ | ⟨absent, _⟩
    · exact ((agree hd hc).1 agrees).symm.trans image
    · exact absurd rfl (absent c hc)

def ignoresNames (shape : Shape) : Bool :=
  shape.values.isEmpty && shape.differ.all fun pair => Nat.beq pair.1.1 pair.2.1

theorem Witness.move_to_twins (w : Witness C shape) (nameless : ignoresNames shape) (point : Nat → X)
    (alike : ∀ i, Twins C (w.point i) (point i)) :
    ∃ moved : Witness C shape, moved.point = point := by
  have ⟨rename, renames⟩ := Classical.skolem.1 fun i => renaming_exists (alike i)
  simp only [ignoresNames, Bool.and_eq_true, List.isEmpty_iff, List.all_eq_true,
    Nat.beq_eq] at nameless
  refine ⟨⟨point, fun slot => rename slot.1 (w.label slot), by simp [nameless.1], ?_, ?_⟩, rfl⟩
  · intro pair listed equal
    exact w.differ pair listed ((renames _).1 _ _ (nameless.2 pair listed ▸ equal))
  · intro condition listed
    have ⟨c, inClass, gives, avoids⟩ := w.met condition listed
    refine ⟨c, inClass, fun slot h => ?_, fun slot h => ?_⟩ <;> rw [(renames slot.1).2 c inClass]
    · rw [gives slot h]
    · exact fun equal => avoids slot h ((renames _).1 _ _ equal)

/-- The labels of point `i`, among those numbered below `count`. -/
def labelsAtPoint (owners count i : Nat) : List Nat :=
  (List.range count).filter fun j => Nat.beq (entry owners j) i

/-- How many labels the class must have wherever point `i` is put. -/
def labelsNeeded (owners count : Nat) (demands : List Demand) (i : Nat) : Nat :=
  force (unionOver (Nat.pow 2) (labelsAtPoint owners count i)) fun here =>
  let speaking := demands.filter fun d => Nat.ble 1 (Nat.land d.avoids here ||| Nat.land d.gives here)
  (clique (fun d e => Nat.ble 1 (Nat.land (d.disputed e) here)) speaking).length

theorem Witness.labelsNeeded_le {w : Witness C shape} {owners demands}
    (met : w.MeetsAll owners demands) (count i) :
    labelsNeeded owners count demands i ≤ (labelsOf C (w.point i)).length := by
  rw [labelsNeeded, force_eq]
  refine clique_le (fun d y => ∃ c, c (w.point i) = y ∧ d.MetBy (w.Gives owners c)) ?_ ?_
  · intro d kept
    have ⟨c, inClass, meets⟩ := met d (List.mem_filter.1 kept).1
    exact ⟨_, mem_labelsOf inClass _, c, rfl, meets⟩
  · intro d e clash y ⟨c, hc, hd⟩ ⟨c', hc', he⟩
    have ⟨j, set⟩ := some_bit clash
    simp only [Nat.land_eq, Nat.testBit_and, Bool.and_eq_true, testBit_unionOver] at set
    have ⟨disputed, k, here, isJ⟩ := set
    have owner : entry owners j = i := by simp_all [labelsAtPoint, Nat.testBit_two_pow]
    exact Demand.disagree disputed hd he (by simp only [Gives, owner, hc, hc'])

/-- What every refutation is told about the shape and the class. -/
structure Outline where
  /-- How many points the shape has. -/
  size : Nat
  /-- How many labels it has. -/
  labels : Nat
  owners : Nat
  /-- The set of the points of the class that are tried. -/
  tried : Nat
  /-- A point that is not tried has fewer labels than this, or a twin that is. -/
  ways : Nat

def Outline.points (o : Outline) (n : Nat) : List (Fin n) :=
  selected (List.finRange n) o.tried

def Outline.valid {n : Nat} (o : Outline) (C : Class (Fin n)) (shape : Shape)
    (demands : List Demand) : Bool :=
  let points := o.points n
  let omitted := (List.finRange n).filter (!points.contains ·)
  let splits := points.map (codesAt C)
  omitted.isEmpty ||
    ignoresNames shape &&
    (Nat.beq o.ways 0 ||
      (List.range o.size).all fun i => Nat.ble o.ways (labelsNeeded o.owners o.labels demands i)) &&
    omitted.all fun x => Nat.blt (labelsOf C x).length o.ways || splits.contains (codesAt C x)

theorem Outline.witness_within {n} {o : Outline} {C : Class (Fin n)}
    (valid : o.valid C shape (demandsOf shape o.owners)) (occurs : Occurs C shape) :
    ∃ w : Witness C shape, w.Within o.size (o.points n) := by
  have ⟨w⟩ := witness_exists occurs
  simp only [Outline.valid, Bool.or_eq_true, Bool.and_eq_true, List.all_eq_true] at valid
  rcases valid with nothing | ⟨⟨nameless, needed⟩, omitted⟩
  · exact ⟨w, fun i _ => by simp at nothing; exact nothing _⟩
  have twin (i) : ∃ x, Twins C (w.point i) x ∧ (i < o.size → x ∈ o.points n) := by
    by_cases fine : i < o.size → w.point i ∈ o.points n
    · exact ⟨_, rfl, fine⟩
    have ⟨small, untried⟩ := Classical.not_imp.1 fine
    rcases omitted (w.point i) (by simpa using untried) with few | found
    · have := Witness.labelsNeeded_le (w.meets_all o.owners) o.labels i
      have := needed.imp_right (· i (List.mem_range.2 small))
      simp only [Nat.blt_eq, Nat.ble_eq, Nat.beq_eq] at few this
      omega
    · exact (List.mem_map.1 (List.contains_iff_mem.1 found)).elim
        fun x h => ⟨x, h.2.symm, fun _ => h.1⟩
  have ⟨point, spec⟩ := Classical.skolem.1 twin
  obtain ⟨moved, rfl⟩ := w.move_to_twins nameless point fun i => (spec i).1
  exact ⟨moved, fun i => (spec i).2⟩

/-- Runs a check on the demands of the shape, if the outline is right. -/
def Outline.withDemands {n : Nat} (o : Outline) (C : Class (Fin n)) (shape : Shape)
    (check : List Demand → Bool) : Bool :=
  forceAll Demand.force (demandsOf shape o.owners) fun demands =>
  o.valid C shape demands && check demands

theorem Outline.withDemands_sound {n} {o : Outline} {C : Class (Fin n)} {check}
    (passed : o.withDemands C shape check) (occurs : Occurs C shape) :
    (∃ w : Witness C shape, w.Within o.size (o.points n)) ∧ check (demandsOf shape o.owners) := by
  simp only [withDemands, forceAll_eq Demand.force_eq, Bool.and_eq_true] at passed
  exact ⟨witness_within passed.1 occurs, passed.2⟩

end Shapes

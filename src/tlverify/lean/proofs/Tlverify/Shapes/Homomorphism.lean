import Tlverify.Shapes.Witness

/-! # A shape is absent if a shape that maps into it is -/

namespace Shapes

variable {X : Type}

def slotImage (points labels : Nat) (slot : Slot) : Slot :=
  (entry points slot.1, entry labels slot.2)

def allAmong (image : Slot → Slot) (some others : List Slot) : Bool :=
  some.all fun slot => others.any (sameSlot (image slot))

theorem allAmong_sound {image some others} (passed : allAmong image some others) :
    ∀ slot ∈ some, image slot ∈ others := by
  intro slot listed
  obtain ⟨other, member, same⟩ := List.any_eq_true.1 (List.all_eq_true.1 passed slot listed)
  exact sameSlot_iff.1 same ▸ member

/-- The map keeps the values and the pairs that differ, and sends each condition into one of the large shape. -/
def isHomomorphism (small large : Shape) (image : Slot → Slot) : Bool :=
  small.values.all (fun pair => valueOf large (image pair.1) == some pair.2) &&
  small.differ.all (fun pair => mustDiffer large (image pair.1) (image pair.2)) &&
  small.conditions.all fun weak => large.conditions.any fun strong =>
    allAmong image weak.avoids strong.avoids && allAmong image weak.gives strong.gives

theorem absent_by_homomorphism {C : Class X} {small large : Shape} (absent : ¬ Occurs C small)
    (points labels : Nat) (passed : isHomomorphism small large (slotImage points labels)) :
    ¬ Occurs C large := by
  intro occurs
  have ⟨w⟩ := witness_exists occurs
  simp only [isHomomorphism, Bool.and_eq_true, List.all_eq_true, List.any_eq_true, beq_iff_eq] at passed
  have ⟨⟨values, differ⟩, conditions⟩ := passed
  refine absent ⟨fun i => w.point (entry points i), fun slot => w.label (slotImage points labels slot),
    fun pair listed => w.has_value (values pair listed),
    fun pair listed => w.labels_differ (differ pair listed), fun weak listed => ?_⟩
  have ⟨strong, member, avoids, gives⟩ := conditions weak listed
  have ⟨c, inClass, given, avoided⟩ := w.met strong member
  exact ⟨c, inClass, fun slot h => given _ (allAmong_sound gives slot h),
    fun slot h => avoided _ (allAmong_sound avoids slot h)⟩

end Shapes

import Tlverify.Definitions

/-! # The witness whose existence every refutation starts by assuming -/

namespace Shapes

variable {X : Type}

structure Witness (C : Class X) (shape : Shape) where
  point : Nat → X
  label : Slot → Label
  values : ∀ pair ∈ shape.values, label pair.1 = pair.2
  differ : ∀ pair ∈ shape.differ, label pair.1 ≠ label pair.2
  met : ∀ condition ∈ shape.conditions, ∃ c ∈ C,
    (∀ slot ∈ condition.gives, c (point slot.1) = label slot) ∧
    (∀ slot ∈ condition.avoids, c (point slot.1) ≠ label slot)

theorem witness_exists {C : Class X} {shape} : Occurs C shape → Nonempty (Witness C shape) :=
  fun ⟨point, label, values, differ, met⟩ => ⟨point, label, values, differ, met⟩

/-- The first `size` points of the shape are among these points of the class. -/
def Witness.Within {C : Class X} {shape} (w : Witness C shape) (size : Nat) (points : List X) :=
  ∀ i < size, w.point i ∈ points

def sameSlot (a b : Slot) : Bool :=
  Nat.beq a.2 b.2 && Nat.beq a.1 b.1

theorem sameSlot_iff {a b : Slot} : sameSlot a b ↔ a = b := by
  simp [sameSlot, Prod.ext_iff, and_comm]

def mustDiffer (shape : Shape) (a b : Slot) : Bool :=
  shape.differ.any fun (first, second) =>
    sameSlot first a && sameSlot second b || sameSlot first b && sameSlot second a

theorem Witness.labels_differ {C : Class X} {shape a b} (w : Witness C shape)
    (listed : mustDiffer shape a b) : w.label a ≠ w.label b := by
  simp only [mustDiffer, List.any_eq_true, Bool.or_eq_true, Bool.and_eq_true, sameSlot_iff] at listed
  obtain ⟨pair, member, ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩⟩ := listed
  · exact w.differ pair member
  · exact (w.differ pair member).symm

def valueOf (shape : Shape) (slot : Slot) : Option Label :=
  (shape.values.find? fun pair => sameSlot pair.1 slot).map (·.2)

theorem Witness.has_value {C : Class X} {shape slot y} (w : Witness C shape)
    (listed : valueOf shape slot = some y) : w.label slot = y := by
  obtain ⟨pair, found, rfl⟩ := Option.map_eq_some_iff.1 listed
  have same := List.find?_some found
  exact sameSlot_iff.1 same ▸ w.values pair (List.mem_of_find?_eq_some found)

/-- The labels of a point, in the order in which they first appear. -/
def labelsOf (C : Class X) (x : X) : List Label :=
  (C.map (· x)).eraseDups

theorem mem_labelsOf {C : Class X} {c} (inClass : c ∈ C) (x) : c x ∈ labelsOf C x :=
  List.mem_eraseDups.2 (List.mem_map_of_mem inClass)

/-- A label's position among them. -/
def code (C : Class X) (x : X) (y : Label) : Nat :=
  (labelsOf C x).idxOf y

theorem eq_of_code_eq {C : Class X} {x a b} (occurs : a ∈ labelsOf C x)
    (same : code C x a = code C x b) : a = b := by
  have small : code C x a < (labelsOf C x).length := List.idxOf_lt_length_of_mem occurs
  have isA : (labelsOf C x)[code C x a] = a := List.getElem_idxOf small
  have isB : (labelsOf C x)[code C x b]'(same ▸ small) = b := List.getElem_idxOf _
  simp only [same] at isA
  exact isA.symm.trans isB

/-- Entry `i` of a list that is written as one numeral, with four hexadecimal digits an entry. -/
def entry (packed i : Nat) : Nat :=
  Nat.mod (Nat.shiftRight packed (Nat.mul 16 i)) 65536

end Shapes

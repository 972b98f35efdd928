import Tlverify.Force
import Tlverify.Shapes.Witness

/-! # Conditions as sets of bits, in which bit `j` stands for label number `j` -/

namespace Shapes

variable {X : Type} {C : Class X} {shape : Shape}

structure Demand where
  gives : Nat
  avoids : Nat
  deriving DecidableEq

/-- `given` says which of the labels a concept gives. -/
def Demand.MetBy (d : Demand) (given : Nat → Prop) : Prop :=
  ∀ j, (d.gives.testBit j → given j) ∧ (d.avoids.testBit j → ¬ given j)

def Demand.nothing : Demand := ⟨0, 0⟩

def Demand.single (j : Nat) (gives : Bool) : Demand :=
  cond gives ⟨Nat.pow 2 j, 0⟩ ⟨0, Nat.pow 2 j⟩

def Demand.union (d e : Demand) : Demand :=
  ⟨Nat.lor d.gives e.gives, Nat.lor d.avoids e.avoids⟩

def Demand.implies (d e : Demand) : Bool :=
  Nat.beq (Nat.lor d.gives e.gives) d.gives && Nat.beq (Nat.lor d.avoids e.avoids) d.avoids

/-- The labels that one of them gives and the other avoids. -/
def Demand.disputed (d e : Demand) : Nat :=
  Nat.lor (Nat.land d.gives e.avoids) (Nat.land e.gives d.avoids)

def Demand.clashes (d e : Demand) : Bool :=
  Nat.ble 1 (d.disputed e)

theorem Demand.nothing_met {given} : nothing.MetBy given := by
  simp [nothing, MetBy]

theorem Demand.single_met {j gives given} : (single j gives).MetBy given ↔ (given j ↔ gives) := by
  cases gives <;> simp [single, MetBy, Nat.testBit_two_pow]

theorem Demand.union_met {d e : Demand} {given} :
    (d.union e).MetBy given ↔ d.MetBy given ∧ e.MetBy given := by
  simp only [union, MetBy, Nat.lor_eq, Nat.testBit_or, Bool.or_eq_true, or_imp, forall_and]
  exact and_and_and_comm

theorem Demand.MetBy.weaken {d e : Demand} {given} (met : d.MetBy given) (implied : d.implies e) :
    e.MetBy given := by
  simp only [implies, Bool.and_eq_true, Nat.beq_eq] at implied
  have same : d.union e = d := by rw [union, implied.1, implied.2]
  exact (union_met.1 (same.symm ▸ met)).2

theorem Demand.disagree {d e : Demand} {first second j} (disputed : (d.disputed e).testBit j)
    (hd : d.MetBy first) (he : e.MetBy second) : ¬ (first j ↔ second j) := by
  simp only [Demand.disputed, Nat.lor_eq, Nat.land_eq, Nat.testBit_or, Nat.testBit_and,
    Bool.or_eq_true, Bool.and_eq_true] at disputed
  intro same
  rcases disputed with ⟨gives, avoids⟩ | ⟨gives, avoids⟩
  · exact (he j).2 avoids (same.1 ((hd j).1 gives))
  · exact (hd j).2 avoids (same.2 ((he j).1 gives))

theorem some_bit {s : Nat} (positive : Nat.ble 1 s) : ∃ j, s.testBit j :=
  Nat.exists_testBit_of_ne_zero (Nat.ne_of_gt (Nat.le_of_ble_eq_true positive))

theorem Demand.not_both {d e : Demand} {given} (clash : d.clashes e) (hd : d.MetBy given)
    (he : e.MetBy given) : False :=
  (some_bit clash).elim fun _ disputed => disagree disputed hd he .rfl

/-- `owners` lists the point of each label. -/
def slotOf (owners j : Nat) : Slot := (entry owners j, j)

def Witness.Gives (w : Witness C shape) (owners : Nat) (c : X → Label) (j : Nat) : Prop :=
  c (w.point (entry owners j)) = w.label (slotOf owners j)

def unionOver {α : Type} (set : α → Nat) : List α → Nat
  | [] => 0
  | a :: rest => Nat.lor (set a) (unionOver set rest)

theorem testBit_unionOver {α : Type} {set : α → Nat} {list j} :
    (unionOver set list).testBit j ↔ ∃ a ∈ list, (set a).testBit j := by
  induction list <;> simp [unionOver, *]

/-- A slot about which `owners` is wrong gets no bit, which only makes the demands weaker. -/
def bit (owners : Nat) (slot : Slot) : Nat :=
  cond (Nat.beq (entry owners slot.2) slot.1) (Nat.pow 2 slot.2) 0

theorem slot_of_bit {owners slot j} (set : (bit owners slot).testBit j) : slot = slotOf owners j := by
  unfold bit at set
  cases right : Nat.beq (entry owners slot.2) slot.1 <;> simp [right, Nat.testBit_two_pow] at set
  rw [← set, slotOf, Nat.eq_of_beq_eq_true right]

/-- The other labels of its point from which a label is known to differ. -/
def rivals (shape : Shape) (slot : Slot) : List Slot :=
  let listed := shape.differ.filterMap fun (a, b) =>
    cond (sameSlot a slot) (some b) (cond (sameSlot b slot) (some a) none)
  let byValue := match valueOf shape slot with
    | some y => (shape.values.filter fun pair => !Nat.beq pair.2 y).map (·.1)
    | none => []
  (listed ++ byValue).filter fun other => Nat.beq other.1 slot.1

theorem Witness.rival_differs (w : Witness C shape) {slot other} (rival : other ∈ rivals shape slot) :
    other.1 = slot.1 ∧ w.label other ≠ w.label slot := by
  simp only [rivals, List.mem_filter, List.mem_append, List.mem_filterMap, Nat.beq_eq] at rival
  refine ⟨rival.2, ?_⟩
  rcases rival.1 with ⟨⟨a, b⟩, listed, found⟩ | byValue
  · have differ := w.differ _ listed
    simp only [Bool.cond_eq_ite, sameSlot_iff] at found
    grind
  · split at byValue
    next y value =>
      obtain ⟨pair, kept, rfl⟩ := List.mem_map.1 byValue
      have ⟨listed, unequal⟩ := List.mem_filter.1 kept
      rw [w.has_value value, w.values pair listed]
      exact Nat.ne_of_beq_eq_false (by simpa using unequal)
    next => cases byValue

/-- A concept that gives a label also avoids its rivals. -/
def demandOf (shape : Shape) (owners : Nat) (condition : Condition) : Demand where
  gives := unionOver (bit owners) condition.gives
  avoids := Nat.lor (unionOver (bit owners) condition.avoids)
    (unionOver (fun slot => unionOver (bit owners) (rivals shape slot)) condition.gives)

def Witness.MeetsAll (w : Witness C shape) (owners : Nat) (demands : List Demand) : Prop :=
  ∀ d ∈ demands, ∃ c ∈ C, d.MetBy (w.Gives owners c)

def demandsOf (shape : Shape) (owners : Nat) : List Demand :=
  shape.conditions.map (demandOf shape owners)

theorem Witness.meets_all (w : Witness C shape) (owners) :
    w.MeetsAll owners (demandsOf shape owners) := by
  refine List.forall_mem_map.2 fun condition listed => ?_
  have ⟨c, inClass, gives, avoids⟩ := w.met condition listed
  refine ⟨c, inClass, fun j => ?_⟩
  simp only [demandOf, Nat.lor_eq, Nat.testBit_or, Bool.or_eq_true, testBit_unionOver]
  refine ⟨fun ⟨slot, member, set⟩ => gives (slotOf owners j) (slot_of_bit set ▸ member), ?_⟩
  rintro (⟨slot, member, set⟩ | ⟨slot, member, other, rival, set⟩)
  · exact avoids (slotOf owners j) (slot_of_bit set ▸ member)
  · have ⟨samePoint, differs⟩ := w.rival_differs (slot_of_bit set ▸ rival)
    exact fun given => differs (given.symm.trans (samePoint ▸ gives slot member :))

def Demand.force {α : Type} (d : Demand) (use : Demand → α) : α :=
  _root_.force d.gives fun gives => _root_.force d.avoids fun avoids => use ⟨gives, avoids⟩

theorem Demand.force_eq {α : Type} (d : Demand) (use : Demand → α) : d.force use = use d := by
  simp only [Demand.force, _root_.force_eq]

end Shapes

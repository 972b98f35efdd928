import Tlverify.Definitions

/-! # Checking the points and labels at which a shape is said to occur -/

namespace Shapes

variable {X : Type}

def meetsCondition (point : Nat → X) (label : Slot → Label) (condition : Condition)
    (c : X → Label) : Bool :=
  condition.gives.all (fun slot => Nat.beq (c (point slot.1)) (label slot)) &&
  condition.avoids.all (fun slot => !Nat.beq (c (point slot.1)) (label slot))

/-- `rows` says for each condition where in the class to start looking for its concept. -/
def allMet (C : Class X) (point : Nat → X) (label : Slot → Label) :
    List Condition → (rows : List Nat) → Bool
  | [], _ => true
  | condition :: rest, rows =>
    (C.drop (rows.headD 0)).any (meetsCondition point label condition) &&
    allMet C point label rest rows.tail

theorem allMet_sound {C : Class X} {point label conditions rows}
    (passed : allMet C point label conditions rows) :
    ∀ condition ∈ conditions, ∃ c ∈ C, meetsCondition point label condition c := by
  induction conditions generalizing rows with
  | nil => nofun
  | cons condition rest ih =>
    simp only [allMet, Bool.and_eq_true, List.any_eq_true] at passed
    have ⟨⟨c, found, meets⟩, others⟩ := passed
    exact List.forall_mem_cons.2 ⟨⟨c, List.mem_of_mem_drop found, meets⟩, ih others⟩

def occursAt {n : Nat} (C : Class (Fin (n + 1))) (shape : Shape)
    (points labels rows : List Nat) : Bool :=
  let label (slot : Slot) := labels.getD slot.2 0
  shape.values.all (fun pair => label pair.1 == pair.2) &&
  shape.differ.all (fun pair => label pair.1 != label pair.2) &&
  allMet C (fun i => Fin.ofNat (n + 1) (points.getD i 0)) label shape.conditions rows

theorem occurs {n : Nat} {C : Class (Fin (n + 1))} {shape : Shape} (points labels rows : List Nat)
    (passed : occursAt C shape points labels rows) : Occurs C shape := by
  simp only [occursAt, Bool.and_eq_true, List.all_eq_true, beq_iff_eq, bne_iff_ne] at passed
  have ⟨⟨values, differ⟩, met⟩ := passed
  refine ⟨fun i => Fin.ofNat (n + 1) (points.getD i 0), fun slot => labels.getD slot.2 0,
    values, differ, fun condition listed => ?_⟩
  have ⟨c, inClass, meets⟩ := allMet_sound met condition listed
  simp only [meetsCondition, Bool.and_eq_true, List.all_eq_true, Bool.not_eq_true'] at meets
  exact ⟨c, inClass, fun slot h => Nat.eq_of_beq_eq_true (meets.1 slot h),
    fun slot h => Nat.ne_of_beq_eq_false (meets.2 slot h)⟩

end Shapes

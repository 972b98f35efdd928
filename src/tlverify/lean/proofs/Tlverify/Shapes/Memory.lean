import Std.Data.DHashMap
import Tlverify.Shapes.Search

/-! # The same search for compiled code, which remembers nothing unless it is told to -/

namespace Shapes

deriving instance DecidableEq for Move, Plan

/-- What is left to do after a `keep`. -/
structure Subtask where
  plan : Plan
  stack : Nat

/-- Equal plans are nearly always one object in memory, which is quick to see. -/
instance : DecidableEq Subtask := fun a b =>
  have := withPtrEqDecEq a.plan b.plan fun _ => inferInstance
  decidable_of_iff (a.stack = b.stack ∧ a.plan = b.plan) (by cases a; cases b; simp [and_comm])

instance : Hashable Subtask := ⟨fun task => hash task.stack⟩

/-- An answer comes with its proof, so nothing needs to be proved of the memory. -/
abbrev Answer (right : Bool) := {answer : Bool // answer = right}

abbrev Memory (B : Board) :=
  Std.DHashMap Subtask fun task => Answer (task.plan.succeeds B (.fresh task.stack))

def Move.outcomes (B : Board) (m : Move) (s : State) : List State :=
  let choose (o : Offer) : State := ⟨s.place, o.giving, B.push o.code s.stack⟩
  match m with
  | point _ => B.places.map fun place => ⟨place, 0, B.push place.position s.stack⟩
  | label _ => s.place.labels.map choose
  | value _ y => (s.place.values.filter (Nat.beq ·.label y)).map choose
  | narrow source gives need _ =>
    let cell := narrowed (B.read s.stack source) s.giving gives
    if Nat.ble need (Nat.mod (Nat.land cell B.all) B.modulus)
    then [⟨s.place, s.giving, B.push cell s.stack⟩] else []
  | differ a b => if Nat.beq (B.read s.stack a) (B.read s.stack b) then [] else [s]
  | ordered a b => if Nat.ble (B.read s.stack a) (B.read s.stack b) then [s] else []

theorem Move.any_outcome (B next) (m : Move) (s) :
    (m.outcomes B s).any next = m.leadsTo B next s := by
  cases m <;>
    simp only [outcomes, leadsTo, force_eq, List.any_map, List.any_filter, Function.comp_def]
  all_goals split <;> simp [*, -Nat.ble_eq, -Nat.beq_eq, -Nat.land_eq]

def anyOf {B : Board} {test : State → Bool} (ask : ∀ s, Memory B → Answer (test s) × Memory B) :
    (states : List State) → Memory B → Answer (states.any test) × Memory B
  | [], memory => (⟨false, rfl⟩, memory)
  | s :: rest, memory =>
    match ask s memory with
    | (⟨true, yes⟩, memory) => (⟨true, by rw [List.any_cons, ← yes]; rfl⟩, memory)
    | (⟨false, no⟩, memory) =>
      let (⟨answer, right⟩, memory) := anyOf ask rest memory
      (⟨answer, by rw [List.any_cons, ← no]; exact right⟩, memory)

def mostRemembered : Nat := 2000000

def Plan.ask (B : Board) : (plan : Plan) → ∀ s, Memory B → Answer (plan.succeeds B s) × Memory B
  | done, _, memory => (⟨true, rfl⟩, memory)
  | move m next, s, memory =>
    let (⟨answer, right⟩, memory) := anyOf (next.ask B) (m.outcomes B s) memory
    (⟨answer, right.trans (m.any_outcome ..)⟩, memory)
  | both first second, s, memory =>
    match first.ask B s memory with
    | (⟨false, no⟩, memory) => (⟨false, by rw [succeeds, ← no]; rfl⟩, memory)
    | (⟨true, yes⟩, memory) =>
      let (⟨answer, right⟩, memory) := second.ask B s memory
      (⟨answer, by rw [succeeds, ← yes]; exact right⟩, memory)
  | keep positions next, s, memory =>
    let task : Subtask := ⟨next, B.gather s.stack positions⟩
    match memory.get? task with
    | some ⟨answer, right⟩ => (⟨answer, by rw [succeeds, force_eq]; exact right⟩, memory)
    | none =>
      let (answer, memory) := next.ask B (.fresh task.stack) memory
      let memory := if memory.size < mostRemembered then memory else ∅
      (⟨answer.1, by rw [succeeds, force_eq]; exact answer.2⟩, memory.insert task answer)

variable {n : Nat}

def foundWithMemory (C : Class (Fin n)) (shape : Shape) (points : List (Fin n))
    (plan : Plan) : Bool :=
  let B := boardOf (digitBits C) C shape points
  (plan.ask B B.start ∅).1

theorem with_memory {C : Class (Fin n)} {shape points plan}
    (fails : foundWithMemory C shape points plan = false) : found C shape points plan = false := by
  rw [found, force_eq, forceBoard_eq, ← fails]
  exact (plan.ask ..).1.2.symm

end Shapes

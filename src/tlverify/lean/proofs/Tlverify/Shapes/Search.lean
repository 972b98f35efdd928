import Tlverify.Bits
import Tlverify.Force
import Tlverify.Shapes.Witness

/-!
# A search that follows a plan

The search keeps a stack of points, codes of labels, and cells, which are sets of concepts. The
stack is one number, so an entry is read in one operation, and equal stacks are seen to be equal.
-/

namespace Shapes

/-- A label of a point of the class, with the set of the concepts that give it. -/
structure Offer where
  code : Nat
  label : Label
  giving : Nat

/-- A point of the class. `values` offers the fixed values of the shape, given there or not. -/
structure Place where
  position : Nat
  labels : List Offer
  values : List Offer

structure Board where
  all : Nat
  modulus : Nat
  /-- The number of bits in an entry of the stack, and the entry in which they are all set. -/
  (width full : Nat)
  places : List Place

/-- Lean hashes a number by its lowest bits alone. Stacks with equal tops would collide in the
kernel's cache, so each entry ends in a checksum of 32 bits. -/
def Board.push (B : Board) (top stack : Nat) : Nat :=
  let pushed := Nat.add (Nat.shiftLeft stack B.width) (Nat.land top B.full)
  Nat.add (Nat.shiftLeft pushed 32) (Nat.mod pushed 4294967291)

/-- Positions count from the top. -/
def Board.read (B : Board) (stack position : Nat) : Nat :=
  Nat.land (Nat.shiftRight stack (Nat.add 32 (Nat.mul (Nat.add 32 B.width) position))) B.full

def Board.gather (B : Board) (stack : Nat) : List Nat → Nat
  | [] => 0
  | position :: rest => B.push (B.read stack position) (B.gather stack rest)

structure State where
  /-- The point that was chosen last, and the concepts that give the label that was chosen last. -/
  place : Place
  giving : Nat
  stack : Nat

def State.fresh (stack : Nat) : State := ⟨⟨0, [], []⟩, 0, stack⟩

inductive Move
  /-- Chooses the shape's point `i`, and pushes its position. -/
  | point (i : Nat)
  /-- Chooses label `j` of that point, and pushes its code. -/
  | label (j : Nat)
  /-- The same, for a label whose value is `y`. -/
  | value (j y : Nat)
  /-- Pushes the part of a cell that gives that label, or avoids it, if it has `need` concepts. -/
  | narrow (source : Nat) (gives : Bool) (need conditions : Nat)
  /-- Goes on if the entries at these positions differ. -/
  | differ (first second : Nat)
  /-- Goes on if the first is at most the second. -/
  | ordered (first second : Nat)

inductive Plan
  | done
  | move (move : Move) (next : Plan)
  /-- Two parts that are tried one after the other, each from the same state. -/
  | both (first second : Plan)
  /-- Forgets all but these entries of the stack. -/
  | keep (positions : List Nat) (next : Plan)

def Plan.after (moves : List Move) (next : Plan) : Plan := moves.foldr .move next

def Plan.each (parts : List Plan) : Plan := parts.foldr .both .done

def narrowed (cell giving : Nat) (gives : Bool) : Nat :=
  cond gives (Nat.land cell giving) (Nat.xor cell (Nat.land cell giving))

/-- Whether `next` accepts some state to which the move can lead. -/
def Move.leadsTo (B : Board) (next : State → Bool) : Move → State → Bool
  | point _, ⟨_, _, stack⟩ => B.places.any fun place =>
    force (B.push place.position stack) fun stack => next ⟨place, 0, stack⟩
  | label _, ⟨place, _, stack⟩ => place.labels.any fun ⟨code, _, giving⟩ =>
    force (B.push code stack) fun stack => next ⟨place, giving, stack⟩
  | value _ y, ⟨place, _, stack⟩ => place.values.any fun ⟨code, offered, giving⟩ =>
    Nat.beq offered y && force (B.push code stack) fun stack => next ⟨place, giving, stack⟩
  | narrow source gives need _, ⟨place, giving, stack⟩ =>
    let cell := narrowed (B.read stack source) giving gives
    Nat.ble need (Nat.mod (Nat.land cell B.all) B.modulus) &&
    force (B.push cell stack) fun stack => next ⟨place, giving, stack⟩
  | differ a b, s => !Nat.beq (B.read s.stack a) (B.read s.stack b) && next s
  | ordered a b, s => Nat.ble (B.read s.stack a) (B.read s.stack b) && next s

/-- The kernel remembers what it has evaluated, so it goes past a `keep` once for each stack. -/
def Plan.succeeds (B : Board) : Plan → State → Bool
  | done, _ => true
  | move m next, s => m.leadsTo B (next.succeeds B) s
  | both first second, s => first.succeeds B s && second.succeeds B s
  | keep positions next, s =>
    force (B.gather s.stack positions) fun stack => next.succeeds B (.fresh stack)

def Board.start (B : Board) : State := .fresh (B.push B.all 0)

variable {n : Nat} {α : Type}

def digitBits (C : Class (Fin n)) : Nat := (C.length + 1).log2

def offer (w : Nat) (C : Class (Fin n)) (x : Fin n) (y : Label) : Offer :=
  ⟨code C x y, y, Bits.mask w (fun c => Nat.beq (c x) y) C⟩

def placeOf (w : Nat) (C : Class (Fin n)) (values : List Label) (x : Fin n) : Place :=
  ⟨x, (labelsOf C x).map (offer w C x), values.map (offer w C x)⟩

def boardOf (w : Nat) (C : Class (Fin n)) (shape : Shape) (points : List (Fin n)) : Board :=
  let all := Bits.mask w (fun _ => true) C
  let width := (all + n + C.length).log2 + 1
  ⟨all, 2 ^ (w + 1) - 1, width, 2 ^ width - 1,
    points.map (placeOf w C (shape.values.map (·.2)).eraseDups)⟩

def forceOffer (o : Offer) (use : Offer → α) : α :=
  force o.code fun code => force o.label fun label => force o.giving fun giving =>
  use ⟨code, label, giving⟩

def forcePlace (p : Place) (use : Place → α) : α :=
  force p.position fun position => forceAll forceOffer p.labels fun labels =>
  forceAll forceOffer p.values fun values => use ⟨position, labels, values⟩

def forceBoard (B : Board) (use : Board → α) : α :=
  force B.all fun all => force B.modulus fun modulus => force B.width fun width =>
  force B.full fun full => forceAll forcePlace B.places fun places =>
  use ⟨all, modulus, width, full, places⟩

theorem forceBoard_eq (B) (use : Board → α) : forceBoard B use = use B := by
  have offers (o) (use : Offer → α) : forceOffer o use = use o := by simp only [forceOffer, force_eq]
  have places (p) (use : Place → α) : forcePlace p use = use p := by
    simp only [forcePlace, force_eq, forceAll_eq offers]
  simp only [forceBoard, force_eq, forceAll_eq places]

def found (C : Class (Fin n)) (shape : Shape) (points : List (Fin n)) (plan : Plan) : Bool :=
  force (digitBits C) fun w => forceBoard (boardOf w C shape points) fun B =>
  plan.succeeds B B.start

end Shapes

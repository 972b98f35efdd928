import Tlverify.Definitions

/-!
# The transductive game

The adversary shows a sequence of points. In each round the learner predicts the label of the next
point, and is then told the label that a hidden concept gives it.
-/

open Classical

variable {X Y : Type}

/-- Each entry of a list, after the entries before it: `[a, b]` gives `[([], a), ([a], b)]`. -/
def withPast (list : List Y) : List (List Y × Y) :=
  list.mapIdx fun t entry => (list.take t, entry)

/-- A deterministic learner predicts from the whole sequence and the labels revealed so far. -/
abbrev Learner (X Y : Type) := (sequence : List X) → (revealed : List Y) → Y

noncomputable def mistakes (learner : Learner X Y) (sequence : List X) (c : X → Y) : Nat :=
  (withPast (sequence.map c)).countP fun (revealed, label) => learner sequence revealed ≠ label

/-- Every learner makes at least `d` mistakes on some `T` points and some concept of the class. -/
def CanForce (inClass : (X → Y) → Prop) (T d : Nat) : Prop :=
  ∀ learner : Learner X Y,
    ∃ sequence c, sequence.length = T ∧ inClass c ∧ d ≤ mistakes learner sequence c

def HasMistakes (T : Nat) (C : Class X) := CanForce (· ∈ C) T

/-- The mistakes in `T` rounds of the best learner for a table, in its worst case. -/
noncomputable def Mistakes (T : Nat) (C : Class X) := largest (HasMistakes T C)

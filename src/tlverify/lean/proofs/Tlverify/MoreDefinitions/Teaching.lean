import Tlverify.Definitions

/-! # The recursive teaching dimension -/

variable {X : Type}

structure Lesson (X : Type) where
  concept : X → Label
  points : List X

/-- A teaching plan removes the concepts one by one. The points of each lesson tell its concept
from all that are left. `Pairwise` speaks of each member of a list and each that comes after it. -/
def IsPlan (C : Class X) (plan : List (Lesson X)) : Prop :=
  (∀ c, c ∈ C ↔ ∃ lesson ∈ plan, lesson.concept = c) ∧
  plan.Pairwise fun lesson later => ∃ x ∈ lesson.points, lesson.concept x ≠ later.concept x

/-- Every plan has a lesson of at least `d` points. -/
def HasRTD (C : Class X) (d : Nat) : Prop :=
  ∀ plan, IsPlan C plan → ∃ lesson ∈ plan, d ≤ lesson.points.length

/-- So this is the size of the largest lesson of the best plan. -/
noncomputable def RTD (C : Class X) := largest (HasRTD C)

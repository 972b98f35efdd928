import Tlverify.Shapes.Order
import Tlverify.Shapes.Points

/-! # All that the search and the formula may assume of a witness -/

namespace Shapes

structure Grounds where
  shape : Shape
  outline : Outline
  order : Order
  demands : List Demand

/-- A witness that uses only the points that are tried, and keeps the order. -/
structure Tidy {n : Nat} (C : Class (Fin n)) (G : Grounds) where
  w : Witness C G.shape
  within : w.Within G.outline.size (G.outline.points n)
  keeps : w.Keeps G.order
  met : w.MeetsAll G.outline.owners G.demands

variable {n : Nat} {C : Class (Fin n)}

/-- Runs a check on the grounds, if the outline and the order are right. -/
def withGrounds (C : Class (Fin n)) (shape : Shape) (o : Outline) (order : Order)
    (check : Grounds → Bool) : Bool :=
  o.withDemands C shape fun demands => order.valid shape o.size && check ⟨shape, o, order, demands⟩

theorem withGrounds_sound {shape o order check} (passed : withGrounds C shape o order check)
    (occurs : Occurs C shape) :
    ∃ demands, Nonempty (Tidy C ⟨shape, o, order, demands⟩) ∧ check ⟨shape, o, order, demands⟩ := by
  have ⟨⟨_, within⟩, passed⟩ := o.withDemands_sound passed occurs
  rw [Bool.and_eq_true] at passed
  have ⟨w, within, keeps⟩ := order.witness_keeps passed.1 within
  exact ⟨_, ⟨w, within, keeps, w.meets_all _⟩, passed.2⟩

end Shapes

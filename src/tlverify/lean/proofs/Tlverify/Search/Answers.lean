import Tlverify.Forms.DeepTrees
import Tlverify.Index
import Tlverify.Largest
import Tlverify.Search.Two

/-! # A tree of depth k + 1 needs a point with two answers that each leave a tree of depth k -/

/-- The answers are counted first, which is cheap. -/
def twoCostly (I : Index) (need : Nat) (costly : Nat → Bool) (s : Nat) : Bool :=
  I.columns.any fun column =>
    atLeastTwo (fun m => I.holds need (Nat.land s m)) column &&
    atLeastTwo (fun m => I.holds need (Nat.land s m) && force (Nat.land s m) costly) column

theorem Deep.twoCostly {X : Type} {C : Class X} {I : Index} {M : I.Meaning C} {s k} {costly : Nat → Bool}
    (deep : Deep (M.members s) (k + 1)) (complete : ∀ t, Deep (M.members t) k → costly t) :
    twoCostly I (2 ^ k) costly s := by
  have ⟨x, a, b, differ, left, right⟩ := deep
  have ⟨column, listed, covers⟩ := M.column x
  have masks := M.two_masks covers differ left.ne_nil right.ne_nil
  rw [← M.narrow] at left right
  have large := fun t (h : Deep (M.members t) k) => (M.holds _ t).2 h.count
  refine List.any_eq_true.2 ⟨column, listed, Bool.and_eq_true_iff.2 ⟨?_, ?_⟩⟩
  · exact atLeastTwo_of masks (large _ left) (large _ right)
  · apply atLeastTwo_of masks <;> rw [force_eq, Bool.and_eq_true]
    · exact ⟨large _ left, complete _ left⟩
    · exact ⟨large _ right, complete _ right⟩

import Tlverify.Forms.DeepTrees
import Tlverify.Largest
import Tlverify.Search.Several

/-! # A tree of depth k + 1 needs a point with two answers that each leave a tree of depth k -/

/-- The answers are counted first, which is cheap. -/
def twoCostly (I : Index) (need : Nat) (costly : Nat → Bool) (s : Nat) : Bool :=
  I.columns.any fun column =>
    atLeast (fun m => I.holds need (Nat.land s m)) 2 column &&
    atLeast (fun m => I.holds need (Nat.land s m) && force (Nat.land s m) costly) 2 column

theorem Deep.twoCostly {X : Type} {C : Class X} {I : Index} {M : I.Meaning C} {s k} {costly : Nat → Bool}
    (deep : Deep (M.members s) (k + 1)) (complete : ∀ t, Deep (M.members t) k → costly t) :
    twoCostly I (2 ^ k) costly s := by
  have ⟨x, a, b, differ, left, right⟩ := deep
  have ⟨column, listed, covers⟩ := M.column x
  rw [← M.narrow] at left right
  have two : Several 2 fun y => Deep (M.members (Nat.land s (M.mask x y))) k := .two differ left right
  have large := fun t (h : Deep (M.members t) k) => (M.holds _ t).2 h.count
  refine List.any_eq_true.2 ⟨column, listed, Bool.and_eq_true_iff.2 ⟨?_, ?_⟩⟩ <;>
    refine atLeast_iff.2 (Several.masks M (s := s) covers (two.mono fun _ below => ⟨below.ne_nil, ?_⟩))
  · exact large _ below
  · rw [force_eq, Bool.and_eq_true]
    exact ⟨large _ below, complete _ below⟩

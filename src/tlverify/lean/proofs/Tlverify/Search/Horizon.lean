import Tlverify.Forms.Horizon
import Tlverify.Search.Levels

/-! # The search for B_T is that for B, but gives up a cell whose rank exceeds the levels left -/

theorem Goals.met_le {one other : Nat → Nat → Bool} (implies : ∀ s k, one s k → other s k) (goals : Goals) :
    goals.met one ≤ goals.met other :=
  Goals.met_mono (test := fun _ _ => false) (by induction goals <;> simp [anyCell, *]) fun s k _ => implies s k

namespace Levels

def mayBeMetWithin (I : Index) : (levels : Nat) → Goals → Bool
  | 0, goals => Nat.ble 1 (goals.met fun _ _ => false)
  | levels + 1, goals =>
    Nat.ble 1 (goals.met fun _ _ => false) ||
    Nat.ble 1 (goals.met fun _ k => Nat.ble k (levels + 1)) && I.columns.any fun column =>
      goals.anyCell (canBranch I 2 column) && mayBeMetWithin I levels (advance I 2 true 0 column goals)

variable {X : Type} {C : Class X} {I : Index} (M : I.Meaning C) {xs : List X}

theorem mayBeMetWithin_of {levels} {goals : Goals} (short : xs.length ≤ levels)
    (met : 1 ≤ goals.met (reaches M 2 true xs)) : mayBeMetWithin I levels goals := by
  have ranks : ∀ {xs s k}, reaches M 2 true xs s k → 0 < k ∧ k ≤ xs.length := fun reached => by
    simp only [reaches, decide_eq_true_eq] at reached
    exact reached.imp_right Rank.le_length
  induction xs generalizing levels goals with
  | nil =>
    have done := Nat.le_trans met
      (goals.met_le (other := fun _ _ => false) fun _ _ reached => by have := ranks reached; grind)
    cases levels <;> simp [mayBeMetWithin, done]
  | cons x xs ih =>
    have ⟨column, listed, covers⟩ := M.column x
    cases useful : goals.anyCell (canBranch I 2 column)
    · exact ih (Nat.le_of_succ_le short) (Nat.le_trans met (Goals.met_mono useful (reaches_without M covers)))
    · obtain _ | levels := levels
      · exact nomatch short
      simp only [mayBeMetWithin, Bool.or_eq_true, List.any_eq_true, Bool.and_eq_true, Nat.ble_eq]
      exact .inr ⟨Nat.le_trans met
          (goals.met_le fun _ _ reached => Nat.ble_eq.mpr (Nat.le_trans (ranks reached).2 short)),
        column, listed, useful, ih (Nat.le_of_succ_le_succ short) (Nat.le_trans met (met_advance M covers goals))⟩

def refutesWithin (T k : Nat) (I : Index) : Bool :=
  !mayBeMetWithin I T (parts I 2 0 I.all k .nil [I.all])

end Levels

theorem BT_by_search {X : Type} {C : Class X} {points T k} (spans : Spans C points)
    (passed : withIndex C points (Levels.refutesWithin T (k + 1))) : AtMost (HasBT T C) k :=
  .of_none fun _ larger has => by
    have ⟨xs, length, rank⟩ := hasBT_iff_rank.1 has
    have ⟨I, M, refuted⟩ := withIndex_sound spans passed
    have met := Levels.met_whole (easy := 0) M (rank.mono (List.Subset.refl _) larger)
    rw [Levels.refutesWithin, Levels.mayBeMetWithin_of M (Nat.le_of_eq length) met] at refuted
    contradiction

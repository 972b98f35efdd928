import Tlverify.Search.Answers

/-! # The search for a Littlestone tree -/

def mayBeDeep (I : Index) : Nat → Nat → Bool
  | 0, _ => true
  | k + 1, s => twoCostly I (2 ^ k) (mayBeDeep I k) s

theorem L_by_search {X : Type} {C : Class X} {points k} (spans : Spans C points)
    (passed : withIndex C points fun I => !mayBeDeep I (k + 1) I.all) : AtMost (HasL C) k := by
  have ⟨I, M, refuted⟩ := withIndex_sound spans passed
  have finds : ∀ d s, Deep (M.members s) d → mayBeDeep I d s := fun d => by
    induction d with
    | zero => exact fun _ _ => rfl
    | succ d ih => exact fun s deep => deep.twoCostly ih
  refine .of_none fun d larger has => ?_
  simp [finds (k + 1) I.all (M.members_all.symm ▸ has.deep.shorten larger)] at refuted

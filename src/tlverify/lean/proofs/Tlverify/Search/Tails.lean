/-! # Choosing a set from a list, first member first -/

/-- Tries each member, with the list from that member on. -/
def anyTail {α : Type} (test : α → List α → Bool) : List α → Bool
  | [] => false
  | a :: rest => test a (a :: rest) || anyTail test rest

/-- If each of `S` has a place in the list, one of them has the first place. -/
theorem anyTail_of {α ι : Type} {test : α → List α → Bool} {S : List ι} {At : ι → α → Prop} {list : List α}
    (nonempty : S ≠ []) (placed : ∀ i ∈ S, ∃ a ∈ list, At i a)
    (first : ∀ i ∈ S, ∀ a later, At i a → (∀ j ∈ S, ∃ b ∈ later, At j b) → test a later) :
    anyTail test list := by
  induction list with
  | nil => exact have ⟨i, hi⟩ := List.exists_mem_of_ne_nil S nonempty; nomatch placed i hi
  | cons a rest ih =>
    rw [anyTail, Bool.or_eq_true]
    by_cases here : ∃ i ∈ S, At i a
    · exact have ⟨i, hi, isAt⟩ := here; .inl (first i hi a _ isAt placed)
    · refine .inr (ih fun i hi => ?_)
      have ⟨b, member, isAt⟩ := placed i hi
      exact ⟨b, (List.mem_cons.1 member).resolve_left fun same => here ⟨i, hi, same ▸ isAt⟩, isAt⟩

import Tlverify.Definitions

/-! # G ≤ VC with the labels 0 and 1, where to differ from one label is to give the other -/

theorem G_le_VC {X : Type} {C : Class X} (bits : ∀ c ∈ C, ∀ x, c x ≤ 1) {d} (has : HasG C d) :
    HasVC C d := by
  have ⟨x, f, all⟩ := has
  have bit := fun c inC i => Nat.le_one_iff_eq_zero_or_eq_one.1 (bits c inC (x i))
  have ⟨centre, member, isF⟩ := all fun _ => true
  refine ⟨x, fun subset => ?_⟩
  have ⟨c, inC, agrees⟩ := all fun i => subset i == (f i == 1)
  refine ⟨c, inC, fun i => ?_⟩
  have gives := agrees i
  rw [← (isF i).2 rfl] at gives
  rcases bit c inC i with h | h <;> rcases bit centre member i with h' | h' <;>
    rw [h, h'] at gives <;> rw [h] <;> simpa using gives

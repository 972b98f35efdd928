import Tlverify.Definitions

/-! # DS ≤ G: from one concept, step to a neighbour once at each point outside the subset -/

theorem DS_le_G {X : Type} {C : Class X} {d} (has : HasDS C d) : HasG C d := by
  have ⟨x, F, nonempty, inC, neighbours⟩ := has
  have ⟨start, inF⟩ := List.exists_mem_of_ne_nil _ nonempty
  have walk : ∀ S : List (Fin d), ∃ c ∈ F, ∀ i, c (x i) = start (x i) ↔ i ∉ S := fun S => by
    induction S with
    | nil => exact ⟨start, inF, by simp⟩
    | cons j S ih =>
      have ⟨c, member, agrees⟩ := ih
      by_cases again : j ∈ S
      · exact ⟨c, member, fun i => by grind⟩
      · have ⟨next, member, differs⟩ := neighbours c member j
        exact ⟨next, member, fun i => by have := differs i; have := agrees i; grind⟩
  refine ⟨x, fun i => start (x i), fun subset => ?_⟩
  have ⟨c, member, agrees⟩ := walk ((List.finRange d).filter (!subset ·))
  exact ⟨c, inC member, fun i => by simp [agrees i]⟩

import Tlverify.Definitions

/-! # DS ≤ NT: from one concept, step to a neighbour at each point in turn -/

theorem DS_le_NT {X : Type} {C : Class X} {d} (has : HasDS C d) : HasNT C d := by
  have ⟨x, F, nonempty, inC, neighbours⟩ := has
  have ⟨start, inF⟩ := List.exists_mem_of_ne_nil _ nonempty
  have walk : ∀ n ≤ d, ∃ last ∈ F, (∀ i : Fin d, last (x i) ≠ start (x i) ↔ i.val < n) ∧
      ∀ k ≤ n, ∃ c ∈ F, ∀ i : Fin d, c (x i) = if i.val < k then last (x i) else start (x i) := by
    intro n within
    induction n with
    | zero => exact ⟨start, inF, by simp, fun _ _ => ⟨start, inF, by simp⟩⟩
    | succ n ih =>
      have ⟨before, member, changed, steps⟩ := ih (by omega)
      have ⟨last, member, differs⟩ := neighbours before member ⟨n, within⟩
      simp only [Fin.ext_iff] at differs
      refine ⟨last, member, fun i => by have := differs i; have := changed i; grind, fun k hk => ?_⟩
      by_cases earlier : k ≤ n
      · have ⟨c, member, agrees⟩ := steps k earlier
        exact ⟨c, member, fun i => by have := differs i; have := agrees i; grind⟩
      · exact ⟨last, member, fun i => by have := differs i; have := changed i; grind⟩
  have ⟨last, _, changed, steps⟩ := walk d (Nat.le_refl d)
  refine ⟨x, fun i => last (x i), fun i => start (x i), fun i => (changed i).2 i.isLt, fun k hk => ?_⟩
  have ⟨c, member, agrees⟩ := steps k hk
  exact ⟨c, inC member, agrees⟩

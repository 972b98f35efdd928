import Tlverify.Definitions

/-! # N ≤ DS: the concepts that follow `f` or `g` at each point form a pseudo-cube -/

theorem N_le_DS {X : Type} {C : Class X} {d} (has : HasN C d) : HasDS C d := by
  have ⟨x, f, g, differ, all⟩ := has
  let F := C.filter fun c => ∀ i, c (x i) = f i ∨ c (x i) = g i
  have inF : ∀ subset : Fin d → Bool, ∃ c ∈ F, ∀ i, c (x i) = if subset i then f i else g i := fun subset =>
    have ⟨c, inC, agrees⟩ := all subset
    ⟨c, List.mem_filter.2 ⟨inC, decide_eq_true fun i => by rw [agrees i]; split <;> simp⟩, agrees⟩
  have ⟨_, nonempty, _⟩ := inF fun _ => true
  refine ⟨x, F, List.ne_nil_of_mem nonempty, List.filter_sublist.subset, fun c hc i => ?_⟩
  have ⟨neighbour, member, agrees⟩ := inF fun j => (c (x j) == f j) != (j == i)
  refine ⟨neighbour, member, fun j => ?_⟩
  have := differ j
  rw [agrees j]
  rcases of_decide_eq_true (List.mem_filter.1 hc).2 j with h | h <;> grind

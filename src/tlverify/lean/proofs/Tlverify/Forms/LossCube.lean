import Tlverify.Forms.Loss

/-! # G is the Natarajan dimension of the loss class -/

variable {X : Type} {C : Class X} {d : Nat}

theorem HasG.loss_cube (has : HasG C d) : HasN (loss C) d := by
  have ⟨x, f, all⟩ := has
  refine ⟨fun i => (x i, f i), fun _ => 0, fun _ => 1, fun _ => Nat.zero_ne_one, fun subset => ?_⟩
  have ⟨c, inC, agrees⟩ := all subset
  exact ⟨_, List.mem_map_of_mem inC, fun i => by simp only [agrees i]⟩

/-- With the labels 0 and 1 alone, `f` and `g` are those two at each point. -/
theorem HasN.hasVC (has : HasN C d) (bits : ∀ c ∈ C, ∀ x, c x ≤ 1) : HasVC C d := by
  have ⟨x, f, g, differ, all⟩ := has
  have bit : ∀ (side : Bool) i, (if side then f i else g i) = 0 ∨ (if side then f i else g i) = 1 :=
    fun side i =>
      have ⟨c, inC, agrees⟩ := all fun _ => side
      Nat.le_one_iff_eq_zero_or_eq_one.1 (agrees i ▸ bits c inC (x i))
  refine ⟨x, fun subset => ?_⟩
  have ⟨c, inC, agrees⟩ := all fun i => subset i == (f i == 1)
  refine ⟨c, inC, fun i => ?_⟩
  have hf : f i = 0 ∨ f i = 1 := bit true i
  have hg : g i = 0 ∨ g i = 1 := bit false i
  have different := differ i
  rw [agrees i]
  rcases hf with hf | hf <;> rcases hg with hg | hg <;> cases subset i <;> simp [hf, hg] at different ⊢

theorem HasN.hasG_of_loss (has : HasN (loss C) d) : HasG C d := by
  have ⟨questions, all⟩ := has.hasVC loss_zero_one
  refine ⟨fun i => (questions i).1, fun i => (questions i).2, fun subset => ?_⟩
  have ⟨_, inLoss, agrees⟩ := all fun i => !subset i
  obtain ⟨c, inC, rfl⟩ := List.mem_map.1 inLoss
  refine ⟨c, inC, fun i => ?_⟩
  have := agrees i
  by_cases h : c (questions i).1 = (questions i).2 <;> cases hs : subset i <;> simp_all

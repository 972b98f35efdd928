import Tlverify.Cells

/-! # The loss class -/

variable {X : Type} {C : Class X} {x : X} {y : Label}

theorem giving_loss_zero : giving (loss C) (x, y) 0 = loss (giving C x y) := by
  simp only [giving, loss, List.filter_map]
  congr 2
  funext c
  by_cases h : c x = y <;> simp [h]

theorem giving_loss_one : giving (loss C) (x, y) 1 = loss (C.filter fun c => c x != y) := by
  simp only [giving, loss, List.filter_map]
  congr 2
  funext c
  by_cases h : c x = y <;> simp [h]

theorem loss_zero_one : ∀ c ∈ loss C, ∀ question, c question ≤ 1 := by
  simp only [loss, List.forall_mem_map]
  intro c _ question
  split <;> decide

/-- Two different answers that both occur are 0 and 1. -/
theorem zero_and_one {V : Class X} {a b} {P : Class X → Prop} (bits : ∀ c ∈ V, c x ≤ 1) (differ : a ≠ b)
    (nonempty : ∀ {W}, P W → W ≠ []) (left : P (giving V x a)) (right : P (giving V x b)) :
    P (giving V x 0) ∧ P (giving V x 1) := by
  have bit : ∀ y, P (giving V x y) → y = 0 ∨ y = 1 := fun y holds => by
    have ⟨c, hc⟩ := List.exists_mem_of_ne_nil _ (nonempty holds)
    obtain ⟨inV, rfl⟩ := mem_giving.1 hc
    exact Nat.le_one_iff_eq_zero_or_eq_one.1 (bits c inV)
  rcases bit a left with rfl | rfl <;> rcases bit b right with rfl | rfl <;> simp_all

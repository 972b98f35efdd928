import Tlverify.Definitions

/-! # The concepts that give a point one label -/

variable {X : Type}

def giving (V : Class X) (x : X) (y : Label) : Class X :=
  V.filter fun c => c x == y

theorem mem_giving {V : Class X} {x y c} : c ∈ giving V x y ↔ c ∈ V ∧ c x = y := by
  simp [giving]

theorem giving_subset {V : Class X} {x y} : giving V x y ⊆ V :=
  fun _ h => (mem_giving.1 h).1

theorem giving_mono {V W : Class X} {x y} (h : V ⊆ W) : giving V x y ⊆ giving W x y :=
  fun _ hc => mem_giving.2 ⟨h (mem_giving.1 hc).1, (mem_giving.1 hc).2⟩

theorem length_giving_add {V : Class X} {x a b} (h : a ≠ b) :
    (giving V x a).length + (giving V x b).length ≤ V.length := by
  induction V <;> grind [giving]

theorem ne_nil_of_subset {V W : Class X} (h : V ⊆ W) (nonempty : V ≠ []) : W ≠ [] :=
  fun empty => nonempty (List.subset_nil.1 (empty ▸ h))

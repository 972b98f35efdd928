import Tlverify.Paper.Proofs.Order

/-! # When DS, G and NT are 1 -/

namespace Paper

variable {X Y : Type} {C : ConceptClass X Y} {c other : X → Y} {x : X}

theorem one_le_DS (hasOne : c ∈ C) (hasOther : other ∈ C) (differ : c x ≠ other x) : 1 ≤ DS C :=
  le_sup (k := 1) ⟨fun _ => x, [c, other], nofun, by simp [hasOne, hasOther],
    by simp [differ, differ.symm, Fin.forall_fin_one]⟩

theorem one_le_NT (hasOne : c ∈ C) (hasOther : other ∈ C) (differ : c x ≠ other x) : 1 ≤ NT C :=
  le_sup (k := 1) ⟨fun _ => x, fun _ => c x, fun _ => other x, fun _ => differ, fun
    | 0, _ => ⟨other, hasOther, fun _ => rfl⟩
    | _ + 1, _ => ⟨c, hasOne, by simp⟩⟩

/-- The label at `x` gives away the label at `x'`. -/
def Reveals (C : ConceptClass X Y) (x x' : X) : Prop :=
  ∀ c ∈ C, ∀ other ∈ C, c x = other x → c x' = other x'

def Nested (C : ConceptClass X Y) : Prop :=
  ∀ x x', Reveals C x x' ∨ Reveals C x' x

theorem Nested.G_le_one (nested : Nested C) : G C ≤ 1 := by
  refine sup_le_iff.2 fun d ⟨x, f, all⟩ => show d ≤ 1 from Nat.le_of_not_lt fun two => ?_
  have hides : ∀ i j, i ≠ j → ¬ Reveals C (x i) (x j) := fun i j differ reveals => by
    have ⟨c, hasOne, everywhere⟩ := all fun _ => true
    have ⟨other, hasOther, onlyThere⟩ := all (· = i)
    have := reveals c hasOne other hasOther
    grind
  exact (nested (x ⟨0, by omega⟩) (x ⟨1, two⟩)).elim (hides _ _ (by simp)) (hides _ _ (by simp))

theorem Nested.NT_le_one (nested : Nested C) : NT C ≤ 1 := by
  refine sup_le_iff.2 fun d ⟨x, f, g, differ, steps⟩ => show d ≤ 1 from Nat.le_of_not_lt fun two => ?_
  have ⟨c₀, has₀, follows₀⟩ := steps 0 (by omega)
  have ⟨c₁, has₁, follows₁⟩ := steps 1 (by omega)
  have ⟨c₂, has₂, follows₂⟩ := steps 2 two
  rcases nested (x ⟨0, by omega⟩) (x ⟨1, two⟩) with reveals | reveals
  · simpa [follows₁, follows₂, differ] using reveals c₂ has₂ c₁ has₁
  · simpa [follows₀, follows₁, differ] using reveals c₁ has₁ c₀ has₀

end Paper

import Tlverify.Forms.Rank

/-! # Pseudo-cubes, taken apart one point at a time -/

variable {X : Type} {d : Nat}

/-- Each concept of `F` has a neighbour at each of the points whose numbers are in `S`. -/
def Closed (x : Fin d → X) (F : Class X) (S : List (Fin d)) : Prop :=
  ∀ c ∈ F, ∀ i ∈ S, ∃ neighbour ∈ F, ∀ j, neighbour (x j) ≠ c (x j) ↔ j = i

variable {x : Fin d → X} {F : Class X} {S : List (Fin d)}

/-- The concepts that share a label at one point are a pseudo-cube on the others. -/
theorem Closed.narrow (closed : Closed x F S) {j} (outside : j ∉ S) (y) :
    Closed x (giving F (x j) y) S := fun c hc i inS => by
  have ⟨inF, gives⟩ := mem_giving.1 hc
  have ⟨neighbour, member, differs⟩ := closed c inF i inS
  have same : neighbour (x j) = c (x j) := Decidable.not_not.1 fun h => outside ((differs j).1 h ▸ inS)
  exact ⟨neighbour, mem_giving.2 ⟨member, same.trans gives⟩, differs⟩

theorem Closed.rank (closed : Closed x F S) (nonempty : F ≠ []) (distinct : S.Nodup) :
    Rank false F (S.map x) S.length := by
  induction S generalizing F with
  | nil => exact ⟨nonempty, rfl⟩
  | cons i S ih =>
    have ⟨outside, rest⟩ := List.nodup_cons.1 distinct
    have below : ∀ c ∈ F, Rank false (giving F (x i) (c (x i))) (S.map x) S.length := fun c inF =>
      ih (Closed.narrow (fun c hc j hj => closed c hc j (.tail _ hj)) outside _)
        (List.ne_nil_of_mem (mem_giving.2 ⟨inF, rfl⟩)) rest
    have ⟨c, inF⟩ := List.exists_mem_of_ne_nil _ nonempty
    have ⟨neighbour, member, differs⟩ := closed c inF i (.head _)
    exact .inr ⟨_, _, (differs i).2 rfl, below neighbour member, below c inF⟩

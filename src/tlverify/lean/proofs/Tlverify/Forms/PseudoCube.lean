import Tlverify.Forms.Rank

/-! # Pseudo-cubes, taken apart one point at a time -/

variable {X : Type} {d : Nat}

/-- At each of the points whose numbers are in `S`, each concept of `F` can be changed alone to
several labels, its own among them. -/
def Closed (ways : Nat) (x : Fin d → X) (F : Class X) (S : List (Fin d)) : Prop :=
  ∀ c ∈ F, ∀ i ∈ S, Several ways fun y => ∃ other ∈ F, other (x i) = y ∧ ∀ j ≠ i, other (x j) = c (x j)

variable {ways : Nat} {x : Fin d → X} {C F : Class X} {S : List (Fin d)}

def HasClosed (ways : Nat) (C : Class X) (d : Nat) : Prop :=
  ∃ (x : Fin d → X) (F : Class X), F ≠ [] ∧ F ⊆ C ∧ ∀ S, Closed ways x F S

theorem HasDS.closed (has : HasDS C d) : HasClosed 2 C d :=
  have ⟨x, F, nonempty, within, neighbours⟩ := has
  ⟨x, F, nonempty, within, fun _ c hc i _ =>
    have ⟨other, member, differs⟩ := neighbours c hc i
    .two ((differs i).2 rfl) ⟨other, member, rfl, fun j hj => Decidable.not_not.1 (mt (differs j).1 hj)⟩
      ⟨c, hc, rfl, fun _ _ => rfl⟩⟩

/-- The concepts that share a label at one point are a pseudo-cube on the others. -/
theorem Closed.narrow (closed : Closed ways x F S) {j} (outside : j ∉ S) (y) :
    Closed ways x (giving F (x j) y) S := fun c hc i inS =>
  have ⟨inF, gives⟩ := mem_giving.1 hc
  (closed c inF i inS).mono fun _ ⟨other, member, label, agrees⟩ =>
    ⟨other, mem_giving.2 ⟨member, (agrees j fun same => outside (same ▸ inS)).trans gives⟩, label, agrees⟩

theorem Closed.rank (closed : Closed ways x F S) (nonempty : F ≠ []) (distinct : S.Nodup) :
    Rank ways false F (S.map x) S.length := by
  induction S generalizing F with
  | nil => exact ⟨nonempty, rfl⟩
  | cons i S ih =>
    have ⟨outside, rest⟩ := List.nodup_cons.1 distinct
    have ⟨c, inF⟩ := List.exists_mem_of_ne_nil _ nonempty
    refine .inr ((closed c inF i (.head _)).mono fun y ⟨other, member, label, _⟩ => ?_)
    exact ih (Closed.narrow (fun c hc j hj => closed c hc j (.tail _ hj)) outside y)
      (List.ne_nil_of_mem (mem_giving.2 ⟨member, label⟩)) rest

theorem HasClosed.rank (has : HasClosed ways C d) : ∃ xs, xs.length = d ∧ Rank ways false C xs d :=
  have ⟨_, _, nonempty, within, closed⟩ := has
  ⟨_, by simp, ((closed _).rank nonempty (List.nodup_finRange d)).mono within (by simp)⟩

import Tlverify.Cells

/-! # The different labels of a node that branches: two, or `k + 1` for lists of `k` -/

def Several (ways : Nat) (P : Label → Prop) : Prop :=
  ∃ labels : List Label, labels ≠ [] ∧ labels.Nodup ∧ labels.length = ways ∧ ∀ y ∈ labels, P y

variable {X : Type} {ways : Nat} {P Q : Label → Prop}

theorem Several.mono (several : Several ways P) (h : ∀ y, P y → Q y) : Several ways Q :=
  have ⟨labels, nonempty, distinct, length, each⟩ := several
  ⟨labels, nonempty, distinct, length, fun y hy => h y (each y hy)⟩

theorem Several.some (several : Several ways P) : ∃ y, P y :=
  have ⟨labels, nonempty, _, _, each⟩ := several
  ⟨_, each _ (labels.head_mem nonempty)⟩

theorem Several.two {a b} (differ : a ≠ b) (ha : P a) (hb : P b) : Several 2 P :=
  ⟨[a, b], nofun, by simpa using differ, rfl, by simp [ha, hb]⟩

theorem Several.pair : Several 2 P → ∃ a b, a ≠ b ∧ P a ∧ P b
  | ⟨[a, b], _, distinct, _, each⟩ => ⟨a, b, by simpa using distinct, by simpa using each⟩

/-- Different labels have different concepts. -/
theorem Several.count {V : Class X} {x need} (several : Several ways fun y => need ≤ (giving V x y).length) :
    need * ways ≤ V.length := by
  obtain ⟨labels, -, distinct, rfl, each⟩ := several
  induction labels generalizing V with
  | nil => exact Nat.zero_le _
  | cons a labels ih =>
    have ⟨outside, rest⟩ := List.nodup_cons.1 distinct
    have others := ih (V := V.filter fun c => !c x == a) rest fun y hy => by
      refine Nat.le_trans (each y (.tail _ hy)) (Nat.le_of_eq (congrArg _ ?_))
      rw [giving, giving, List.filter_filter]
      exact List.filter_congr fun c _ => by by_cases h : c x = y <;> simp [h, ne_of_mem_of_not_mem hy outside]
    have first := each a (.head _)
    have split := (List.filter_append_perm (fun c => c x == a) V).length_eq
    rw [List.length_append, ← giving] at split
    rw [List.length_cons, Nat.mul_succ]
    omega

import Tlverify.Cells

/-! # Cubes, built up one point at a time -/

variable {X : Type}

/-- Each entry is a point and its two labels. Every way to choose between them occurs. -/
def hasCube (V : Class X) : List (X × Label × Label) → Bool
  | [] => !V.isEmpty
  | (x, f, g) :: rest => f != g && hasCube (giving V x f) rest && hasCube (giving V x g) rest

theorem hasN_of_hasCube {C : Class X} (sides) (passed : hasCube C sides) : HasN C sides.length := by
  suffices (∀ i : Fin sides.length, sides[i].2.1 ≠ sides[i].2.2) ∧ ∀ subset : Fin sides.length → Bool,
      ∃ c ∈ C, ∀ i : Fin sides.length, c sides[i].1 = if subset i then sides[i].2.1 else sides[i].2.2 from
    ⟨_, _, _, this⟩
  induction sides generalizing C with
  | nil =>
    have ⟨c, inC⟩ := List.exists_mem_of_ne_nil C (by simpa [hasCube] using passed)
    exact ⟨fun i => i.elim0, fun _ => ⟨c, inC, fun i => i.elim0⟩⟩
  | cons first rest ih =>
    simp only [hasCube, Bool.and_eq_true, bne_iff_ne] at passed
    have ⟨⟨differ, left⟩, right⟩ := passed
    refine ⟨Fin.cases differ (ih left).1, fun subset => ?_⟩
    have side : hasCube (giving C first.1 (if subset ⟨0, Nat.succ_pos _⟩ then first.2.1 else first.2.2)) rest := by
      split <;> assumption
    have ⟨c, inSide, agrees⟩ := (ih side).2 fun i => subset i.succ
    exact ⟨c, (mem_giving.1 inSide).1, Fin.cases (mem_giving.1 inSide).2 agrees⟩

import Tlverify.Index

/-! # The questions of the loss class that matter: those about a label that occurs -/

def questions {X : Type} (C : Class X) (points : List X) : List (X × Label) :=
  points.flatMap fun x => (labelsAt C x).map fun y => (x, y)

theorem every_question {n} {C : Class (Fin n)} : Spans (loss C) (questions C (List.finRange n)) := by
  intro (x, y)
  by_cases occurs : ∃ c ∈ C, c x = y
  · exact .inl (by simpa [questions, labelsAt] using occurs)
  · refine .inr ?_
    simp only [loss, List.forall_mem_map]
    intro c hc c' hc'
    rw [if_neg fun h => occurs ⟨c, hc, h⟩, if_neg fun h => occurs ⟨c', hc', h⟩]

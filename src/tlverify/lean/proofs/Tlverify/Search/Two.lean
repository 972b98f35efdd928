/-! # Whether two members of a list pass a test -/

def atLeastTwo {α : Type} (test : α → Bool) : List α → Bool
  | [] => false
  | a :: rest => cond (test a) (rest.any test) (atLeastTwo test rest)

theorem atLeastTwo_of {α : Type} {test : α → Bool} {list a b} (members : a ∈ list ∧ b ∈ list ∧ a ≠ b)
    (ha : test a) (hb : test b) : atLeastTwo test list := by
  induction list with
  | nil => simp at members
  | cons first rest ih => cases h : test first <;> simp only [atLeastTwo, h, cond, List.any_eq_true] <;> grind

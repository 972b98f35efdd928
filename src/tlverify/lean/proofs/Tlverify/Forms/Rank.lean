import Tlverify.Forms.Deep

/-! # Trees with one point a level as a recursion -/

variable {X : Type}

/-- On this sequence there is a tree with `k` branching nodes on each path. With `pass`, as for B,
a node need not branch. It still fixes a label. -/
def Rank (pass : Bool) (V : Class X) : List X → Nat → Prop
  | [], k => V ≠ [] ∧ k = 0
  | x :: rest, k =>
    (pass ∧ ∃ y, Rank pass (giving V x y) rest k) ∨
    ∃ a b, a ≠ b ∧ Rank pass (giving V x a) rest (k - 1) ∧ Rank pass (giving V x b) rest (k - 1)

variable {pass : Bool} {V W : Class X} {xs : List X} {k : Nat}

theorem Rank.mono {j} (rank : Rank pass V xs k) (h : V ⊆ W) (fewer : j ≤ k) : Rank pass W xs j := by
  induction xs generalizing V W k j with
  | nil => exact ⟨ne_nil_of_subset h rank.1, by have := rank.2; omega⟩
  | cons x xs ih =>
    rcases rank with ⟨may, y, below⟩ | ⟨a, b, differ, left, right⟩
    · exact .inl ⟨may, y, ih below (giving_mono h) fewer⟩
    · exact .inr ⟨a, b, differ, ih left (giving_mono h) (by omega), ih right (giving_mono h) (by omega)⟩

theorem Rank.deep (rank : Rank pass V xs k) : Deep V k := by
  induction xs generalizing V k with
  | nil => exact rank.2 ▸ rank.1
  | cons x xs ih =>
    rcases rank with ⟨_, y, below⟩ | ⟨a, b, differ, left, right⟩
    · exact (ih below).mono giving_subset
    · have deep : Deep V (k - 1 + 1) := ⟨x, a, b, differ, ih left, ih right⟩
      exact deep.shorten (by omega)

theorem Rank.le_length (rank : Rank pass V xs k) : k ≤ xs.length := by
  induction xs generalizing V k with
  | nil => exact Nat.le_of_eq rank.2
  | cons x xs ih =>
    rw [List.length_cons]
    rcases rank with ⟨_, _, below⟩ | ⟨_, _, _, below, _⟩ <;> have := ih below <;> omega

theorem Rank.zero (nonempty : V ≠ []) : Rank true V xs 0 := by
  induction xs generalizing V with
  | nil => exact ⟨nonempty, rfl⟩
  | cons x xs ih =>
    have ⟨c, hc⟩ := List.exists_mem_of_ne_nil _ nonempty
    exact .inl ⟨rfl, c x, ih (List.ne_nil_of_mem (mem_giving.2 ⟨hc, rfl⟩))⟩

import Tlverify.Forms.Several

/-! # Trees with one point a level as a recursion -/

variable {X : Type}

/-- On this sequence there is a tree with `k` nodes on each path that branch so many `ways`. With
`pass`, as for B, a node need not branch. It still fixes a label. -/
def Rank (ways : Nat) (pass : Bool) (V : Class X) : List X → Nat → Prop
  | [], k => V ≠ [] ∧ k = 0
  | x :: rest, k =>
    (pass ∧ ∃ y, Rank ways pass (giving V x y) rest k) ∨
    Several ways fun y => Rank ways pass (giving V x y) rest (k - 1)

variable {ways : Nat} {pass : Bool} {V W : Class X} {xs : List X} {k : Nat}

theorem Rank.mono {j} (rank : Rank ways pass V xs k) (h : V ⊆ W) (fewer : j ≤ k) : Rank ways pass W xs j := by
  induction xs generalizing V W k j with
  | nil => exact ⟨ne_nil_of_subset h rank.1, by have := rank.2; omega⟩
  | cons x xs ih =>
    rcases rank with ⟨may, y, below⟩ | several
    · exact .inl ⟨may, y, ih below (giving_mono h) fewer⟩
    · exact .inr (several.mono fun _ below => ih below (giving_mono h) (by omega))

theorem Rank.ne_nil (rank : Rank ways pass V xs k) : V ≠ [] := by
  induction xs generalizing V k with
  | nil => exact rank.1
  | cons x xs ih =>
    rcases rank with ⟨_, _, below⟩ | several
    · exact ne_nil_of_subset giving_subset (ih below)
    · exact have ⟨_, below⟩ := several.some; ne_nil_of_subset giving_subset (ih below)

theorem Rank.count (rank : Rank ways pass V xs k) : ways ^ k ≤ V.length := by
  induction xs generalizing V k with
  | nil => exact rank.2 ▸ List.length_pos_iff.2 rank.1
  | cons x xs ih =>
    match k, rank with
    | 0, rank => exact List.length_pos_iff.2 rank.ne_nil
    | _, .inl ⟨_, _, below⟩ => exact Nat.le_trans (ih below) (List.length_filter_le ..)
    | k + 1, .inr several => exact (several.mono fun _ => ih).count

theorem Rank.le_length (rank : Rank ways pass V xs k) : k ≤ xs.length := by
  induction xs generalizing V k with
  | nil => exact Nat.le_of_eq rank.2
  | cons x xs ih =>
    rcases rank with ⟨_, _, below⟩ | several
    · exact Nat.le_succ_of_le (ih below)
    · exact have ⟨_, below⟩ := several.some; Nat.le_add_of_sub_le (ih below)

theorem Rank.zero (nonempty : V ≠ []) : Rank ways true V xs 0 := by
  induction xs generalizing V with
  | nil => exact ⟨nonempty, rfl⟩
  | cons x xs ih =>
    have ⟨c, hc⟩ := List.exists_mem_of_ne_nil _ nonempty
    exact .inl ⟨rfl, c x, ih (List.ne_nil_of_mem (mem_giving.2 ⟨hc, rfl⟩))⟩

/-! # The recursion for D and B, for a class that may be infinite and have any labels -/

variable {X Y : Type}

/-- A set of concepts, given by the test for its members. -/
abbrev Concepts (X Y : Type) := (X → Y) → Prop

def Concepts.giving (V : Concepts X Y) (x : X) (y : Y) : Concepts X Y :=
  fun c => V c ∧ c x = y

/-- On this sequence there is a shattered tree with `k` branching nodes on each path. -/
def SetRank (V : Concepts X Y) : List X → Nat → Prop
  | [], k => (∃ c, V c) ∧ k = 0
  | x :: rest, k =>
    (∃ y, SetRank (V.giving x y) rest k) ∨
    ∃ a b, a ≠ b ∧ SetRank (V.giving x a) rest (k - 1) ∧ SetRank (V.giving x b) rest (k - 1)

namespace SetRank

variable {V W : Concepts X Y} {xs : List X} {k : Nat}

theorem mono {j} (rank : SetRank V xs k) (within : ∀ c, V c → W c) (fewer : j ≤ k) : SetRank W xs j := by
  induction xs generalizing V W k j with
  | nil => exact ⟨rank.1.imp within, by have := rank.2; omega⟩
  | cons x xs ih =>
    have cells : ∀ {y} c, V.giving x y c → W.giving x y c := fun c h => ⟨within c h.1, h.2⟩
    rcases rank with ⟨y, below⟩ | ⟨a, b, differ, left, right⟩
    · exact .inl ⟨y, ih below cells fewer⟩
    · exact .inr ⟨a, b, differ, ih left cells (by omega), ih right cells (by omega)⟩

theorem fewer {j} (rank : SetRank V xs k) (h : j ≤ k) : SetRank V xs j :=
  rank.mono (fun _ => id) h

theorem of_giving {x y} (rank : SetRank (V.giving x y) xs k) : SetRank V xs k :=
  rank.mono (fun _ => And.left) (Nat.le_refl k)

theorem member (rank : SetRank V xs k) : ∃ c, V c := by
  induction xs generalizing V k with
  | nil => exact rank.1
  | cons x xs ih => rcases rank with ⟨_, below⟩ | ⟨_, _, _, below, _⟩ <;> exact ih below.of_giving

theorem le_length (rank : SetRank V xs k) : k ≤ xs.length := by
  induction xs generalizing V k with
  | nil => exact Nat.le_of_eq rank.2
  | cons x xs ih =>
    rw [List.length_cons]
    rcases rank with ⟨_, below⟩ | ⟨_, _, _, below, _⟩ <;> have := ih below <;> omega

theorem zero {c} (member : V c) : SetRank V xs 0 := by
  induction xs generalizing V with
  | nil => exact ⟨⟨c, member⟩, rfl⟩
  | cons x xs ih => exact .inl ⟨c x, ih ⟨member, rfl⟩⟩

end SetRank

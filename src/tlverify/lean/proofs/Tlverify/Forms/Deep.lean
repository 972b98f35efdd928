import Tlverify.Cells

/-! # Littlestone trees as a recursion -/

variable {X : Type}

def Deep (V : Class X) : Nat → Prop
  | 0 => V ≠ []
  | d + 1 => ∃ x a b, a ≠ b ∧ Deep (giving V x a) d ∧ Deep (giving V x b) d

theorem Deep.mono {V W : Class X} {d} (deep : Deep V d) (h : V ⊆ W) : Deep W d := by
  induction d generalizing V W with
  | zero => exact ne_nil_of_subset h deep
  | succ d ih =>
    have ⟨x, a, b, differ, left, right⟩ := deep
    exact ⟨x, a, b, differ, ih left (giving_mono h), ih right (giving_mono h)⟩

theorem Deep.count {V : Class X} {d} (deep : Deep V d) : 2 ^ d ≤ V.length := by
  induction d generalizing V with
  | zero => exact List.length_pos_iff.2 deep
  | succ d ih =>
    have ⟨x, a, b, differ, left, right⟩ := deep
    have := ih left
    have := ih right
    have := length_giving_add (V := V) (x := x) differ
    omega

theorem Deep.ne_nil {V : Class X} {d} (deep : Deep V d) : V ≠ [] :=
  List.length_pos_iff.1 (Nat.lt_of_lt_of_le (Nat.two_pow_pos d) deep.count)

theorem Deep.shorten {V : Class X} {d k} (deep : Deep V d) (h : k ≤ d) : Deep V k := by
  induction k generalizing V d with
  | zero => exact deep.ne_nil
  | succ k ih =>
    obtain ⟨d, rfl⟩ : ∃ e, d = e + 1 := ⟨d - 1, by omega⟩
    have ⟨x, a, b, differ, left, right⟩ := deep
    exact ⟨x, a, b, differ, ih left (by omega), ih right (by omega)⟩

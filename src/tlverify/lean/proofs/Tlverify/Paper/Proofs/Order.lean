import Tlverify.Largest
import Tlverify.Paper.Definitions

/-! # The order of the natural numbers with infinity, and least upper bounds in it -/

namespace Paper

variable {a b c : ENat} {m k : Nat} {Has Other : Nat → Prop}

@[simp] theorem ENat.cast_le : (m : ENat) ≤ k ↔ m ≤ k := Iff.rfl

theorem ENat.le_infinity : a ≤ infinity := by cases a <;> trivial

theorem ENat.le_refl : a ≤ a := by
  cases a with
  | finite n => exact Nat.le_refl n
  | infinity => trivial

theorem ENat.zero_le : ((0 : Nat) : ENat) ≤ a := by
  cases a with
  | finite n => exact Nat.zero_le n
  | infinity => trivial

theorem ENat.le_trans : a ≤ b → b ≤ c → a ≤ c :=
  match a, b, c with
  | .finite _, .finite _, .finite _ => Nat.le_trans
  | _, _, infinity => fun _ _ => ENat.le_infinity
  | infinity, .finite _, _ => False.elim
  | _, infinity, .finite _ => fun _ => False.elim

theorem ENat.le_antisymm : a ≤ b → b ≤ a → a = b :=
  match a, b with
  | .finite _, .finite _ => fun low high => congrArg ENat.finite (Nat.le_antisymm low high)
  | infinity, infinity => fun _ _ => rfl
  | infinity, .finite _ => False.elim
  | .finite _, infinity => fun _ => False.elim

theorem ENat.smaller (h : m ≤ k) (below : k ≤ a) : m ≤ a :=
  ENat.le_trans (ENat.cast_le.2 h) below

/-- A value is known by the natural numbers below it. -/
theorem ENat.le_of_finite (below : ∀ k : Nat, k ≤ a → k ≤ b) : a ≤ b :=
  match a, b with
  | .finite n, _ => below n ENat.le_refl
  | infinity, infinity => trivial
  | infinity, .finite n => Nat.not_succ_le_self n (below (n + 1) trivial)

theorem sup_le_iff : sup Has ≤ b ↔ ∀ d : Nat, Has d → d ≤ b := by
  refine Classical.epsilon_spec (p := fun least : ENat => ∀ b : ENat, least ≤ b ↔ ∀ d : Nat, Has d → d ≤ b) ?_ b
  by_cases bounded : ∃ k, AtMost Has k
  · -- 0 is counted among the sizes, so that a largest exists.
    have ⟨k, bound⟩ := bounded
    have ⟨attained, top⟩ := largest_spec (Has := fun d => d = 0 ∨ Has d) (high := k) (.inl rfl)
      fun d h => h.elim (· ▸ Nat.zero_le k) (bound d)
    exact ⟨(largest fun d => d = 0 ∨ Has d : Nat), fun _ =>
      ⟨fun below d has => ENat.smaller (top d (.inr has)) below,
       fun above => attained.elim (fun zero => by rw [zero]; exact ENat.zero_le) (above _)⟩⟩
  · refine ⟨infinity, fun b => ⟨fun below _ _ => ENat.le_trans ENat.le_infinity below, fun above => ?_⟩⟩
    cases b with
    | finite k => exact bounded ⟨k, above⟩
    | infinity => trivial

theorem le_sup (has : Has k) : k ≤ sup Has :=
  sup_le_iff.1 ENat.le_refl k has

theorem sup_mono (relation : ∀ {d}, Has d → Other d) : sup Has ≤ sup Other :=
  sup_le_iff.2 fun _ has => le_sup (relation has)

theorem exists_of_le_sup (zero : Has 0) (below : k ≤ sup Has) : ∃ d, k ≤ d ∧ Has d := by
  refine Classical.byContradiction fun none => ?_
  have less : ∀ d, Has d → d < k := fun d has => Nat.lt_of_not_le fun h => none ⟨d, h, has⟩
  have bound : sup Has ≤ (k - 1 : Nat) := sup_le_iff.2 fun d has => Nat.le_sub_one_of_lt (less d has)
  have := ENat.cast_le.1 (ENat.le_trans below bound)
  have := less 0 zero
  omega

theorem _root_.Between.sup_eq (between : Between Has m k) : sup Has = (largest Has : Nat) :=
  ENat.le_antisymm (sup_le_iff.2 fun _ => between.le_largest) (le_sup between.attained)

end Paper

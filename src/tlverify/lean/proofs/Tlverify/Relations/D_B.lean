import Tlverify.Definitions

/-! # D ≤ B -/

theorem D_le_B {X : Type} {C : Class X} {d} (has : HasD C d) : HasB C d :=
  ⟨d, has⟩

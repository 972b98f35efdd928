import Tlverify.MoreDefinitions.Horizon

/-! # B_T ≤ B -/

theorem BT_le_B {X : Type} {C : Class X} (T) {d} (has : HasBT T C d) : HasB C d :=
  ⟨T, has⟩

import Tlverify.Definitions

/-! # VC ≤ N -/

theorem VC_le_N {X : Type} {C : Class X} {d} (has : HasVC C d) : HasN C d :=
  have ⟨x, all⟩ := has
  ⟨x, fun _ => 1, fun _ => 0, fun _ => Nat.one_ne_zero, all⟩

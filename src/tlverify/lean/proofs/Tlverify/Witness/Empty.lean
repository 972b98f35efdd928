import Tlverify.Definitions

/-! # Any class with a concept has each object of size 0 -/

variable {X : Type} {C : Class X} (nonempty : C ≠ [])
include nonempty

theorem VC_zero : HasVC C 0 := ⟨Fin.elim0, fun _ => ⟨_, C.head_mem nonempty, (·.elim0)⟩⟩

theorem N_zero : HasN C 0 :=
  ⟨Fin.elim0, Fin.elim0, Fin.elim0, (·.elim0), fun _ => ⟨_, C.head_mem nonempty, (·.elim0)⟩⟩

theorem DS_zero : HasDS C 0 := ⟨Fin.elim0, C, nonempty, List.Subset.refl C, fun _ _ i => i.elim0⟩

theorem G_zero : HasG C 0 := ⟨Fin.elim0, Fin.elim0, fun _ => ⟨_, C.head_mem nonempty, (·.elim0)⟩⟩

theorem NT_zero : HasNT C 0 :=
  ⟨Fin.elim0, Fin.elim0, Fin.elim0, (·.elim0), fun _ _ => ⟨_, C.head_mem nonempty, (·.elim0)⟩⟩

theorem L_zero : HasL C 0 :=
  ⟨.leaf, by simpa [Tree.ShatteredBy, Tree.paths] using C.exists_mem_of_ne_nil nonempty, fun _ _ => Nat.zero_le _⟩

theorem D_zero : HasD C 0 :=
  have ⟨.leaf, shattered, branches⟩ := L_zero nonempty
  ⟨.leaf, shattered, branches, [], by simp [Tree.paths]⟩

theorem B_zero : HasB C 0 := ⟨0, D_zero nonempty⟩

theorem SG_zero : HasSG C 0 := L_zero (mt List.map_eq_nil_iff.1 nonempty)

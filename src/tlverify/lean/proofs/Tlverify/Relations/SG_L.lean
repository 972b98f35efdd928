import Tlverify.Forms.LossTree

/-! # SG ≤ L with the labels 0 and 1, where to differ from one label is to give the other -/

variable {X : Type} {C : Class X}

theorem Deep.of_loss {d} (deep : Deep (loss C) d) (bits : ∀ c ∈ C, ∀ x, c x ≤ 1) : Deep C d := by
  induction d generalizing C with
  | zero => exact have ⟨_, inC⟩ := deep.loss_member; List.ne_nil_of_mem inC
  | succ d ih =>
    have ⟨x, y, agree, differ⟩ := deep.loss_root
    have ⟨c, hc⟩ := agree.loss_member
    obtain ⟨inC, rfl⟩ := mem_giving.1 hc
    have bit := fun c inC => Nat.le_one_iff_eq_zero_or_eq_one.1 (bits c inC x)
    refine ⟨x, c x, 1 - c x, by rcases bit c inC with h | h <;> simp [h],
      ih agree fun c hc => bits c (giving_subset hc),
      (ih differ fun c hc => bits c (List.mem_filter.1 hc).1).mono fun other h => ?_⟩
    have ⟨member, differs⟩ := List.mem_filter.1 h
    refine mem_giving.2 ⟨member, ?_⟩
    rcases bit c inC with h | h <;> rcases bit other member with h' | h' <;> simp [h, h'] at differs ⊢

theorem SG_le_L (bits : ∀ c ∈ C, ∀ x, c x ≤ 1) {d} (has : HasSG C d) : HasL C d :=
  ((HasL.deep has).of_loss bits).hasL

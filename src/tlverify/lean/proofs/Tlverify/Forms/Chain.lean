import Tlverify.Cells

/-! # Natarajan thresholds, taken apart from the first point -/

variable {X : Type}

/-- The `d` steps that remain of a chain. `V` holds the concepts that followed `f` so far.
Each concept of `past` has left the chain already, and so gives every later `g`. -/
def Chain (past : List (X → Label)) (V : Class X) : Nat → Prop
  | 0 => V ≠ []
  | d + 1 => ∃ x f, ∃ c ∈ V, f ≠ c x ∧ (∀ p ∈ past, p x = c x) ∧ Chain (c :: past) (giving V x f) d

theorem HasNT.chain {C : Class X} {d} (has : HasNT C d) : Chain [] C d := by
  have ⟨x, f, g, differ, steps⟩ := has
  suffices ∀ past : Class X, (∀ p ∈ past, ∀ i, p (x i) = g i) → Chain past C d from this [] nofun
  clear has
  induction d generalizing C with
  | zero => exact fun _ _ => have ⟨_, inC, _⟩ := steps 0 (Nat.le_refl _); List.ne_nil_of_mem inC
  | succ d ih =>
    intro past followG
    have ⟨first, inC, allG⟩ := steps 0 (Nat.zero_le _)
    simp only [Nat.not_lt_zero, if_false] at allG
    refine ⟨x 0, f 0, first, inC, allG 0 ▸ differ 0, fun p hp => (followG p hp 0).trans (allG 0).symm, ?_⟩
    refine ih (x ·.succ) (f ·.succ) (g ·.succ) (differ ·.succ) (fun k hk => ?_) _ ?_
    · have ⟨c, member, agrees⟩ := steps (k + 1) (by omega)
      exact ⟨c, mem_giving.2 ⟨member, by simpa using agrees 0⟩, fun i => by simpa using agrees i.succ⟩
    · exact List.forall_mem_cons.2 ⟨(allG ·.succ), fun p hp i => followG p hp i.succ⟩

theorem Chain.count {past} {V : Class X} {d} (chain : Chain past V d) : d + 1 ≤ V.length := by
  induction d generalizing past V with
  | zero => exact List.length_pos_iff.2 chain
  | succ d ih =>
    have ⟨x, f, c, inV, differ, _, rest⟩ := chain
    have := ih rest
    have := length_giving_add (V := V) (x := x) differ
    have := List.length_pos_of_mem (mem_giving (x := x).2 ⟨inV, rfl⟩)
    omega

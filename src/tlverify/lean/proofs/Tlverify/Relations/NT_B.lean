import Tlverify.Forms.Append
import Tlverify.Forms.RankTrees
import Tlverify.Largest

/-! # ⌊log (NT + 1)⌋ ≤ B: list the points of a chain as a binary search meets them -/

variable {X : Type} {C V : Class X} {xs : List X} {k : Nat}

theorem Rank.prepend (rank : Rank 2 true V xs k) (earlier : List X)
    (constant : ∀ x ∈ earlier, ∃ y, ∀ c ∈ V, c x = y) : Rank 2 true V (earlier ++ xs) k := by
  induction earlier with
  | nil => exact rank
  | cons x earlier ih =>
    have ⟨⟨y, gives⟩, rest⟩ := List.forall_mem_cons.1 constant
    exact .inl ⟨rfl, y, (ih rest).mono (fun c hc => mem_giving.2 ⟨hc, gives c hc⟩) (Nat.le_refl _)⟩

/-- `stretch a n` holds the concepts number `a` to `a + n - 1` of the chain. -/
theorem rank_of_stretch {d} {x : Fin d → X} {f g : Fin d → Label} (differ : ∀ i, f i ≠ g i)
    {stretch : Nat → Nat → Class X} (nonempty : ∀ a ≤ d, stretch a 1 ≠ [])
    (member : ∀ {a n c}, c ∈ stretch a n ↔
      c ∈ C ∧ ∃ j < a + n, a ≤ j ∧ ∀ i : Fin d, c (x i) = if i.val < j then f i else g i)
    (a) (fits : a + 2 ^ k ≤ d + 1) : ∃ S : List (Fin d),
      (∀ i ∈ S, i.val + 1 < a + 2 ^ k) ∧ Rank 2 true (stretch a (2 ^ k)) (S.map x) k := by
  induction k generalizing a with
  | zero => exact ⟨[], nofun, nonempty a (by omega), rfl⟩
  | succ k ih =>
    have := Nat.two_pow_pos k
    have ⟨low, early, onLow⟩ := ih a (by omega)
    have ⟨high, within, onHigh⟩ := ih (a + 2 ^ k) (by omega)
    let middle : Fin d := ⟨a + 2 ^ k - 1, by omega⟩
    have place : middle.val + 1 = a + 2 ^ k := Nat.sub_add_cancel (by omega)
    refine ⟨middle :: (low ++ high), by grind, .inr (.two (differ middle).symm ?_ ?_)⟩ <;> rw [List.map_append]
    · refine (onLow.append _).mono (fun c hc => ?_) (Nat.le_refl _)
      have ⟨inC, j, _, _, agrees⟩ := member.1 hc
      exact mem_giving.2 ⟨member.2 ⟨inC, j, by omega, by omega, agrees⟩, (agrees _).trans (if_neg (by omega))⟩
    · refine (onHigh.prepend _ (List.forall_mem_map.2 fun i hi => ⟨f i, fun c hc => ?_⟩)).mono
        (fun c hc => ?_) (Nat.le_refl _) <;> have ⟨inC, j, _, _, agrees⟩ := member.1 hc
      · exact (agrees i).trans (if_pos (by have := early i hi; omega))
      · exact mem_giving.2 ⟨member.2 ⟨inC, j, by omega, by omega, agrees⟩, (agrees _).trans (if_pos (by omega))⟩

theorem NT_le_B {d} (has : HasNT C d) : HasB C (d + 1).log2 := by
  have ⟨x, f, g, differ, steps⟩ := has
  let stretch (a n : Nat) := C.filter fun c =>
    ∃ j < a + n, a ≤ j ∧ ∀ i : Fin d, c (x i) = if i.val < j then f i else g i
  have nonempty : ∀ a ≤ d, stretch a 1 ≠ [] := fun a ha =>
    have ⟨_, inC, agrees⟩ := steps a ha
    List.ne_nil_of_mem (List.mem_filter.2 ⟨inC, decide_eq_true ⟨a, by omega, by omega, agrees⟩⟩)
  have ⟨_, _, rank⟩ := rank_of_stretch (C := C) (x := x) (k := (d + 1).log2) differ nonempty
    (by simp only [stretch, List.mem_filter, decide_eq_true_eq, implies_true]) 0
    (by simpa using Nat.log2_self_le (Nat.succ_ne_zero d))
  exact hasB_iff.2 ⟨_, rank.mono List.filter_sublist.subset (Nat.le_refl _)⟩

theorem AtMost.NT_of_B (bound : AtMost (HasB C) k) : AtMost (HasNT C) (2 ^ (k + 1) - 2) := fun d has => by
  have := (Nat.log2_lt (Nat.succ_ne_zero d)).1 (Nat.lt_succ_of_le (bound _ (NT_le_B has)))
  simp only [Nat.succ_eq_add_one] at this
  omega

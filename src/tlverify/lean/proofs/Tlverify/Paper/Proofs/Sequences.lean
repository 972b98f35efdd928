import Tlverify.Game.SetRank

/-! # What becomes of the rank when a sequence is made longer or shorter -/

variable {X Y : Type} {V : Concepts X Y} {xs : List X} {k : Nat}

theorem SetRank.lengthen [Nonempty X] {T} (rank : SetRank V xs k) (short : xs.length ≤ T) :
    ∃ longer, longer.length = T ∧ SetRank V longer k := by
  suffices ∀ later, SetRank V (xs ++ later) k from
    ⟨_, by simp [short], this (.replicate (T - xs.length) Classical.ofNonempty)⟩
  intro later
  clear short
  induction xs generalizing V k with
  | nil => exact have ⟨⟨_, member⟩, zero⟩ := rank; zero ▸ .zero member
  | cons x xs ih =>
    rcases rank with ⟨y, below⟩ | ⟨a, b, differ, left, right⟩
    · exact .inl ⟨y, ih below⟩
    · exact .inr ⟨a, b, differ, ih left, ih right⟩

/-- If every node branches, so does every node of the first `k` levels. -/
theorem SetRank.take (rank : SetRank V xs xs.length) (within : k ≤ xs.length) : SetRank V (xs.take k) k := by
  induction k generalizing V xs with
  | zero => exact ⟨rank.member, rfl⟩
  | succ k ih =>
    match xs, rank with
    | _ :: _, .inl ⟨_, below⟩ => exact absurd below.le_length (Nat.not_succ_le_self _)
    | _ :: _, .inr ⟨a, b, differ, left, right⟩ =>
      exact .inr ⟨a, b, differ, ih left (Nat.le_of_succ_le_succ within), ih right (Nat.le_of_succ_le_succ within)⟩

/-! ## Lemma 1 -/

/-- The subsequence at the positions that `keep` names. -/
def select (keep : Nat → Bool) : List X → List X
  | [] => []
  | x :: rest => if keep 0 then x :: select (keep ·.succ) rest else select (keep ·.succ) rest

theorem select_none : select (fun _ => false) xs = [] := by
  induction xs <;> simp_all [select]

theorem length_select_union (one other : Nat → Bool) :
    (select (fun t => one t || other t) xs).length ≤ (select one xs).length + (select other xs).length := by
  induction xs generalizing one other with
  | nil => exact Nat.le_refl 0
  | cons x xs ih =>
    have := ih (one ·.succ) (other ·.succ)
    simp only [select]
    grind

/-- Keep the levels at which some node branches. The levels of one subtree narrow the concepts of
the other, so the induction must allow any further levels to be kept too. -/
theorem SetRank.branching_levels (rank : SetRank V xs k) : ∃ keep, (select keep xs).length < 2 ^ k ∧
    ∀ more : Nat → Bool, (∀ t, keep t → more t) → SetRank V (select more xs) k := by
  induction xs generalizing V k with
  | nil => exact ⟨fun _ => false, Nat.two_pow_pos k, fun _ _ => rank⟩
  | cons x xs ih =>
    match k, rank with
    | 0, rank => exact have ⟨_, member⟩ := rank.member; ⟨fun _ => false, by simp [select_none], fun _ _ => .zero member⟩
    | k + 1, .inl ⟨y, below⟩ =>
      have ⟨keep, few, enough⟩ := ih below
      refine ⟨fun | 0 => false | t + 1 => keep t, few, fun more kept => ?_⟩
      have later := enough (more ·.succ) (kept ·.succ)
      rw [select]
      split
      · exact .inl ⟨y, later⟩
      · exact later.of_giving
    | k + 1, .inr ⟨a, b, differ, left, right⟩ =>
      have ⟨onLeft, fewLeft, enoughLeft⟩ := ih (k := k) left
      have ⟨onRight, fewRight, enoughRight⟩ := ih (k := k) right
      refine ⟨fun | 0 => true | t + 1 => onLeft t || onRight t, ?_, fun more kept => ?_⟩
      · have := length_select_union (xs := xs) onLeft onRight
        show (select (fun t => onLeft t || onRight t) xs).length + 1 < _
        omega
      · rw [select, if_pos (kept 0 rfl)]
        exact .inr ⟨a, b, differ, enoughLeft _ fun t h => kept (t + 1) (by simp [h]),
          enoughRight _ fun t h => kept (t + 1) (by simp [h])⟩

theorem SetRank.shorten (rank : SetRank V xs k) : ∃ shorter, shorter.length < 2 ^ k ∧ SetRank V shorter k :=
  have ⟨keep, few, enough⟩ := rank.branching_levels
  ⟨_, few, enough keep fun _ => id⟩

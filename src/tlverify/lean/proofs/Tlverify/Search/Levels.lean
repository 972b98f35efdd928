import Tlverify.Forms.RankTrees
import Tlverify.Index
import Tlverify.Largest
import Tlverify.Search.Goals
import Tlverify.Search.Two

/-!
# The search for D and B

It chooses the point of each level, and keeps what the later levels must do. A cell of rank `k`
needs 2^k concepts, and a point at which no cell can branch is not tried.
-/

namespace Levels

variable (I : Index) (pass : Bool)

/-- A goal for each part of `s` that is large enough. For B, any two concepts reach rank 1. -/
def parts (s k : Nat) (rest : Goals) : Column → Goals
  | [] => rest
  | m :: column => force (Nat.land s m) fun part =>
    cond (I.holds (2 ^ k) part)
      (cond (Nat.ble k (cond pass 1 0)) (parts s k rest column).done (.cell part k (parts s k rest column)))
      (parts s k rest column)

/-- The ways for a cell to reach rank `k`: two parts reach `k - 1`, or one reaches `k`. -/
def ways (column : Column) (s k : Nat) : Goals :=
  let branching := Goals.demand 2 (parts I pass s (k - 1) .nil column) .nil
  cond pass (parts I pass s k branching column) branching

def advance (column : Column) : Goals → Goals
  | .nil => .nil
  | .cell s k rest => .demand 1 (ways I pass column s k) (advance column rest)
  | .group need members rest => .demand need (advance column members) (advance column rest)

def canBranch (column : Column) (s k : Nat) : Bool :=
  atLeastTwo (fun m => I.holds (2 ^ (k - 1)) (Nat.land s m)) column

def mayBeMet : (fuel : Nat) → Goals → Bool
  | 0, _ => true
  | fuel + 1, goals =>
    Nat.ble 1 (goals.met fun _ _ => false) ||
    I.columns.any fun column =>
      goals.anyCell (canBranch I column) && mayBeMet fuel (advance I pass column goals)

/-- No point serves twice, so this much fuel is never used up. -/
def refutes (k : Nat) (I : Index) : Bool :=
  !mayBeMet I pass (I.columns.length + 1) (parts I pass I.all k .nil [I.all])

variable {I pass} {X : Type} {C : Class X} (M : I.Meaning C) {x : X} {xs : List X} {column : Column}

open Classical in
noncomputable def reaches (pass : Bool) (xs : List X) (s k : Nat) : Bool :=
  0 < k ∧ Rank pass (M.members s) xs k

open Classical in
theorem met_parts (s k rest) (column : Column) :
    column.countP (fun m => Rank pass (M.members (Nat.land s m)) xs k) + rest.met (reaches M pass xs) ≤
      (parts I pass s k rest column).met (reaches M pass xs) := by
  induction column with
  | nil => simp [parts]
  | cons m column ih =>
    simp only [parts, force_eq, Bool.cond_eq_ite, apply_ite (Goals.met _), Goals.met_done, Goals.met,
      List.countP_cons, decide_eq_true_eq, Nat.ble_eq]
    by_cases rank : Rank pass (M.members (Nat.land s m)) xs k
    · rw [if_pos rank, if_pos ((M.holds _ _).2 rank.deep.count)]
      by_cases low : k ≤ if pass then 1 else 0
      · rw [if_pos low]; omega
      · rw [if_neg low, if_pos (by simp only [reaches, decide_eq_true_eq]; exact ⟨by omega, rank⟩)]; omega
    · rw [if_neg rank]
      repeat' split
      all_goals omega

theorem two_le_countP {test : Nat → Bool} (two : atLeastTwo test column) : 2 ≤ column.countP test := by
  induction column with
  | nil => contradiction
  | cons m column ih => cases h : test m <;> simp_all [atLeastTwo]

theorem met_ways (covers : ∀ c ∈ C, M.mask x (c x) ∈ column) {s k}
    (rank : Rank pass (M.members s) (x :: xs) k) : 1 ≤ (ways I pass column s k).met (reaches M pass xs) := by
  classical
  let branching := Goals.demand 2 (parts I pass s (k - 1) .nil column) .nil
  have whole := met_parts M (pass := pass) (xs := xs) s k branching column
  rcases rank with ⟨rfl, y, below⟩ | ⟨a, b, differ, left, right⟩
  · have ⟨c, hc⟩ := List.exists_mem_of_ne_nil _ below.deep.ne_nil
    obtain ⟨member, rfl⟩ := mem_giving.1 hc
    refine Nat.le_trans (Nat.le_add_right_of_le (List.countP_pos_iff.2 ?_)) whole
    exact ⟨_, covers c (M.subset s member), decide_eq_true (M.narrow .. ▸ below)⟩
  · have masks := M.two_masks covers differ left.deep.ne_nil right.deep.ne_nil
    have two : 2 ≤ (parts I pass s (k - 1) .nil column).met (reaches M pass xs) :=
      Nat.le_trans (two_le_countP (atLeastTwo_of masks (decide_eq_true (M.narrow .. ▸ left))
        (decide_eq_true (M.narrow .. ▸ right)))) (met_parts M s (k - 1) .nil column)
    have branches : 1 ≤ branching.met (reaches M pass xs) :=
      Nat.le_trans (by rw [if_pos two]; omega) (Goals.met_demand 2 _ .nil)
    cases pass
    · exact branches
    · exact Nat.le_trans (Nat.le_add_left_of_le branches) whole

theorem met_advance (covers : ∀ c ∈ C, M.mask x (c x) ∈ column) (goals : Goals) :
    goals.met (reaches M pass (x :: xs)) ≤ (advance I pass column goals).met (reaches M pass xs) := by
  induction goals with
  | nil => exact Nat.le_refl _
  | cell s k rest ih =>
    refine Nat.le_trans ?_ (Goals.met_demand ..)
    rw [Goals.met, Bool.cond_eq_ite]
    split
    next reached =>
      simp only [reaches, decide_eq_true_eq] at reached
      rw [if_pos (met_ways M covers reached.2)]
      omega
    omega
  | group need members rest ihMembers ihRest =>
    refine Nat.le_trans ?_ (Goals.met_demand ..)
    simp only [Goals.met, Bool.cond_eq_ite, Nat.ble_eq]
    split <;> split <;> omega

/-- A level at which a cell cannot branch only takes concepts from it. -/
theorem reaches_without (covers : ∀ c ∈ C, M.mask x (c x) ∈ column) (s k)
    (stuck : canBranch I column s k = false) (reached : reaches M pass (x :: xs) s k) : reaches M pass xs s k := by
  simp only [reaches, decide_eq_true_eq] at reached ⊢
  obtain ⟨positive, ⟨_, y, below⟩ | ⟨a, b, differ, left, right⟩⟩ := reached
  · exact ⟨positive, below.mono giving_subset (Nat.le_refl _)⟩
  · have masks := M.two_masks covers differ left.deep.ne_nil right.deep.ne_nil
    rw [← M.narrow] at left right
    have can : canBranch I column s k :=
      atLeastTwo_of masks ((M.holds _ _).2 left.deep.count) ((M.holds _ _).2 right.deep.count)
    simp [stuck] at can

theorem mayBeMet_of (fuel) {goals : Goals} (met : 1 ≤ goals.met (reaches M pass xs)) :
    mayBeMet I pass fuel goals := by
  induction xs generalizing fuel goals with
  | nil =>
    have never : reaches M pass [] = fun _ _ => false := by
      funext s k
      simp only [reaches, decide_eq_false_iff_not]
      exact fun ⟨positive, _, zero⟩ => by omega
    cases fuel <;> simp [mayBeMet, never ▸ met]
  | cons x xs ih =>
    have ⟨column, listed, covers⟩ := M.column x
    cases useful : goals.anyCell (canBranch I column)
    · exact ih fuel (Nat.le_trans met (Goals.met_mono useful (reaches_without M covers)))
    · cases fuel
      · rfl
      simp only [mayBeMet, Bool.or_eq_true, List.any_eq_true, Bool.and_eq_true]
      exact .inr ⟨column, listed, useful, ih _ (Nat.le_trans met (met_advance M covers goals))⟩

theorem no_rank {points k d} (spans : Spans C points) (passed : withIndex C points (refutes pass k))
    (larger : k ≤ d) : ¬ Rank pass C xs d := fun rank => by
  have ⟨I, M, refuted⟩ := withIndex_sound spans passed
  have whole : Rank pass (M.members (Nat.land I.all I.all)) xs k := by
    rw [show Nat.land I.all I.all = I.all from Nat.and_self _, M.members_all]
    exact rank.mono (List.Subset.refl _) larger
  have met := met_parts M (pass := pass) (xs := xs) I.all k .nil [I.all]
  rw [List.countP_singleton, if_pos (by simpa only [decide_eq_true_eq] using whole)] at met
  rw [refutes, mayBeMet_of M _ met] at refuted
  contradiction

end Levels

variable {X : Type} {C : Class X} {points : List X} {k : Nat}

theorem D_by_search (spans : Spans C points) (passed : withIndex C points (Levels.refutes false (k + 1))) :
    AtMost (HasD C) k :=
  .of_none fun _ larger has => have ⟨_, _, rank⟩ := hasD_iff.1 has; Levels.no_rank spans passed larger rank

theorem B_by_search (spans : Spans C points) (passed : withIndex C points (Levels.refutes true (k + 1))) :
    AtMost (HasB C) k :=
  .of_none fun _ larger has => have ⟨_, rank⟩ := hasB_iff.1 has; Levels.no_rank spans passed larger rank

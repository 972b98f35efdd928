import Tlverify.Forms.Rank
import Tlverify.Search.Goals
import Tlverify.Search.Several

/-!
# The search for D, B and B@k

It chooses the point of each level, and keeps what the later levels must do. A cell of rank `k`
needs ways^k concepts, and a point at which no cell can branch is not tried.
-/

namespace Levels

variable (I : Index) (ways : Nat) (pass : Bool) (easy : Nat)

/-- A goal for each part of `s` that is large enough. A rank of at most `easy` counts as reached. -/
def parts (s k : Nat) (rest : Goals) : Column → Goals
  | [] => rest
  | m :: column => force (Nat.land s m) fun part =>
    cond (I.holds (ways ^ k) part)
      (cond (Nat.ble k easy) (parts s k rest column).done
        (.cell part k (parts s k rest column)))
      (parts s k rest column)

/-- How a cell can reach rank `k`: several parts reach `k - 1`, or one reaches `k`. -/
def options (column : Column) (s k : Nat) : Goals :=
  let branching := Goals.demand ways (parts I ways easy s (k - 1) .nil column) .nil
  cond pass (parts I ways easy s k branching column) branching

def advance (column : Column) : Goals → Goals
  | .nil => .nil
  | .cell s k rest => .demand 1 (options I ways pass easy column s k) (advance column rest)
  | .group need members rest => .demand need (advance column members) (advance column rest)

def canBranch (column : Column) (s k : Nat) : Bool :=
  atLeast (fun m => I.holds (ways ^ (k - 1)) (Nat.land s m)) ways column

def mayBeMet : (fuel : Nat) → Goals → Bool
  | 0, _ => true
  | fuel + 1, goals =>
    Nat.ble 1 (goals.met fun _ _ => false) ||
    I.columns.any fun column =>
      goals.anyCell (canBranch I ways column) && mayBeMet fuel (advance I ways pass easy column goals)

/-- No point serves twice, so this much fuel is never used up. With two ways and `pass`, any two
concepts reach rank 1. -/
def refutes (k : Nat) (I : Index) : Bool :=
  let easy := cond (pass && Nat.beq ways 2) 1 0
  !mayBeMet I ways pass easy (I.columns.length + 1) (parts I ways easy I.all k .nil [I.all])

variable {I ways pass easy} {X : Type} {C : Class X} (M : I.Meaning C) {x : X} {xs : List X} {column : Column}

open Classical in
noncomputable def reaches (ways : Nat) (pass : Bool) (xs : List X) (s k : Nat) : Bool :=
  0 < k ∧ Rank ways pass (M.members s) xs k

open Classical in
theorem met_parts (s k rest) (column : Column) :
    column.countP (fun m => Rank ways pass (M.members (Nat.land s m)) xs k) + rest.met (reaches M ways pass xs) ≤
      (parts I ways easy s k rest column).met (reaches M ways pass xs) := by
  induction column with
  | nil => simp [parts]
  | cons m column ih =>
    simp only [parts, force_eq, Bool.cond_eq_ite, apply_ite (Goals.met _), Goals.met_done, Goals.met,
      List.countP_cons, decide_eq_true_eq, Nat.ble_eq]
    by_cases rank : Rank ways pass (M.members (Nat.land s m)) xs k
    · rw [if_pos rank, if_pos ((M.holds _ _).2 rank.count)]
      by_cases low : k ≤ easy
      · rw [if_pos low]; omega
      · rw [if_neg low, if_pos (by simp only [reaches, decide_eq_true_eq]; exact ⟨by omega, rank⟩)]; omega
    · rw [if_neg rank]
      repeat' split
      all_goals omega

theorem met_options (covers : ∀ c ∈ C, M.mask x (c x) ∈ column) {s k}
    (rank : Rank ways pass (M.members s) (x :: xs) k) :
    1 ≤ (options I ways pass easy column s k).met (reaches M ways pass xs) := by
  classical
  let branching := Goals.demand ways (parts I ways easy s (k - 1) .nil column) .nil
  have whole := met_parts M (ways := ways) (pass := pass) (easy := easy) (xs := xs) s k branching column
  rcases rank with ⟨rfl, y, below⟩ | several
  · have ⟨c, hc⟩ := List.exists_mem_of_ne_nil _ below.ne_nil
    obtain ⟨member, rfl⟩ := mem_giving.1 hc
    refine Nat.le_trans (Nat.le_add_right_of_le (List.countP_pos_iff.2 ?_)) whole
    exact ⟨_, covers c (M.subset s member), decide_eq_true (M.narrow .. ▸ below)⟩
  · have enough : ways ≤ (parts I ways easy s (k - 1) .nil column).met (reaches M ways pass xs) := by
      refine Nat.le_trans (Several.masks M (s := s) covers (several.mono fun y below => ?_))
        (met_parts M s (k - 1) .nil column)
      rw [← M.narrow] at below
      exact ⟨below.ne_nil, decide_eq_true below⟩
    have branches : 1 ≤ branching.met (reaches M ways pass xs) :=
      Nat.le_trans (by rw [if_pos enough]; omega) (Goals.met_demand ways _ .nil)
    cases pass
    · exact branches
    · exact Nat.le_trans (Nat.le_add_left_of_le branches) whole

theorem met_advance (covers : ∀ c ∈ C, M.mask x (c x) ∈ column) (goals : Goals) :
    goals.met (reaches M ways pass (x :: xs)) ≤
      (advance I ways pass easy column goals).met (reaches M ways pass xs) := by
  induction goals with
  | nil => exact Nat.le_refl _
  | cell s k rest ih =>
    refine Nat.le_trans ?_ (Goals.met_demand ..)
    rw [Goals.met, Bool.cond_eq_ite]
    split
    next reached =>
      simp only [reaches, decide_eq_true_eq] at reached
      rw [if_pos (met_options M covers reached.2)]
      omega
    omega
  | group need members rest ihMembers ihRest =>
    refine Nat.le_trans ?_ (Goals.met_demand ..)
    simp only [Goals.met, Bool.cond_eq_ite, Nat.ble_eq]
    split <;> split <;> omega

/-- A level at which a cell cannot branch only takes concepts from it. -/
theorem reaches_without (covers : ∀ c ∈ C, M.mask x (c x) ∈ column) (s k)
    (stuck : canBranch I ways column s k = false) (reached : reaches M ways pass (x :: xs) s k) :
    reaches M ways pass xs s k := by
  simp only [reaches, decide_eq_true_eq] at reached ⊢
  obtain ⟨positive, ⟨_, y, below⟩ | several⟩ := reached
  · exact ⟨positive, below.mono giving_subset (Nat.le_refl _)⟩
  · have can : canBranch I ways column s k := by
      refine atLeast_iff.2 (Several.masks M (s := s) covers (several.mono fun y below => ?_))
      rw [← M.narrow] at below
      exact ⟨below.ne_nil, (M.holds _ _).2 below.count⟩
    simp [stuck] at can

theorem mayBeMet_of (fuel) {goals : Goals} (met : 1 ≤ goals.met (reaches M ways pass xs)) :
    mayBeMet I ways pass easy fuel goals := by
  induction xs generalizing fuel goals with
  | nil =>
    have never : reaches M ways pass [] = fun _ _ => false := by
      funext s k
      simp only [reaches, decide_eq_false_iff_not]
      exact fun ⟨positive, _, zero⟩ => by omega
    cases fuel <;> simp [mayBeMet, never ▸ met]
  | cons x xs ih =>
    have ⟨column, listed, covers⟩ := M.column x
    cases useful : goals.anyCell (canBranch I ways column)
    · exact ih fuel (Nat.le_trans met (Goals.met_mono useful (reaches_without M covers)))
    · cases fuel
      · rfl
      simp only [mayBeMet, Bool.or_eq_true, List.any_eq_true, Bool.and_eq_true]
      exact .inr ⟨column, listed, useful, ih _ (Nat.le_trans met (met_advance M covers goals))⟩

theorem met_whole {k} (rank : Rank ways pass C xs k) :
    1 ≤ (parts I ways easy I.all k .nil [I.all]).met (reaches M ways pass xs) := by
  have whole : Rank ways pass (M.members (Nat.land I.all I.all)) xs k := by
    rwa [show Nat.land I.all I.all = I.all from Nat.and_self _, M.members_all]
  have met := met_parts M (ways := ways) (pass := pass) (easy := easy) (xs := xs) I.all k .nil [I.all]
  rwa [List.countP_singleton, if_pos (by simpa only [decide_eq_true_eq] using whole)] at met

theorem no_rank {points k d} (spans : Spans C points) (passed : withIndex C points (refutes ways pass k))
    (larger : k ≤ d) : ¬ Rank ways pass C xs d := fun rank => by
  have ⟨I, M, refuted⟩ := withIndex_sound spans passed
  rw [refutes, mayBeMet_of M _ (met_whole M (rank.mono (List.Subset.refl _) larger))] at refuted
  contradiction

end Levels

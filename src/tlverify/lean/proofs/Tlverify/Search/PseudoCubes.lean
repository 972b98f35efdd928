import Tlverify.Forms.PseudoCube
import Tlverify.Largest
import Tlverify.Search.Several
import Tlverify.Search.Tails

/-!
# The search for DS and DS@k

It chooses the points in the order of the table. With `r` points to come, a pattern on the chosen
ones needs ways^r concepts and its neighbours in each direction. Concepts that lack those are removed
until none does.
-/

namespace PseudoCubes

def unionOver (part : Nat → Nat) : Column → Nat
  | [] => 0
  | m :: column => Nat.lor (part m) (unionOver part column)

variable (I : Index) (ways r : Nat)

/-- The concepts of `s` that have their neighbours in this direction, which agree with them at the other points. -/
def withNeighbour (direction : Column) : (others : List Column) → (s : Nat) → Nat
  | [], s =>
    let large (m : Nat) := I.holds (ways ^ r) (Nat.land s m)
    cond (atLeast large ways direction) (direction |> unionOver fun m => cond (large m) (Nat.land s m) 0) 0
  | column :: others, s => column |> unionOver fun m => force (Nat.land s m) fun part =>
    cond (I.holds (ways ^ (r + 1)) part) (withNeighbour direction others part) 0

def sweep : (pending swept : List Column) → (s : Nat) → Nat
  | [], _, s => s
  | direction :: pending, swept, s =>
    force (withNeighbour I ways r direction (pending ++ swept) s) (sweep pending (direction :: swept))

def core (chosen : List Column) : (fuel s : Nat) → Nat
  | 0, s => s
  | fuel + 1, s => force (sweep I ways r chosen [] s) fun t => cond (Nat.beq t s) s (core chosen fuel t)

def mayGrow : (points : Nat) → (chosen : List Column) → (s : Nat) → List Column → Bool
  | 0, _, _, _ => true
  | r + 1, chosen, s, columns => columns |> anyTail fun column later =>
    force (core I ways r (column :: chosen) I.modulus s) fun t => I.holds 1 t && mayGrow r (column :: chosen) t later

variable {I ways r} {X : Type} {C F : Class X} (M : I.Meaning C) {d : Nat} {x : Fin d → X} {S : List (Fin d)}

theorem mem_unionOver {part : Nat → Nat} {column : Column} {m c} (listed : m ∈ column)
    (member : c ∈ M.members (part m)) : c ∈ M.members (unionOver part column) := by
  induction listed with
  | head => exact M.subset_or _ _ member
  | tail first _ ih =>
    rw [unionOver, Nat.lor_eq, Nat.or_comm]
    exact M.subset_or _ _ ih

/-- The cell of a concept of the pseudo-cube at one more point is large. -/
theorem large_part {j c s} (closed : Closed ways x F S) (distinct : (j :: S).Nodup) (enough : r ≤ S.length)
    (within : F ⊆ M.members s) (inF : c ∈ F) : I.holds (ways ^ r) (Nat.land s (M.mask (x j) (c (x j)))) := by
  have ⟨outside, rest⟩ := List.nodup_cons.1 distinct
  have rank := (closed.narrow outside _).rank (List.ne_nil_of_mem (mem_giving.2 ⟨inF, rfl⟩)) rest
  rw [M.holds, M.narrow]
  exact (rank.mono (giving_mono within) enough).count

variable {columnOf : Fin d → Column} (covers : ∀ i, ∀ c ∈ C, M.mask (x i) (c (x i)) ∈ columnOf i)
include covers

theorem subset_withNeighbour {i s} {others : List (Fin d)} (closed : Closed ways x F (i :: S))
    (distinct : (others ++ i :: S).Nodup) (enough : r ≤ S.length) (within : F ⊆ M.members s) :
    F ⊆ M.members (withNeighbour I ways r (columnOf i) (others.map columnOf) s) := by
  induction others generalizing F s with
  | nil =>
    intro c inF
    have large := fun c => large_part M (c := c) (fun c hc j hj => closed c hc j (.tail _ hj)) distinct enough within
    have enough : atLeast (fun m => I.holds (ways ^ r) (Nat.land s m)) ways (columnOf i) := by
      refine atLeast_iff.2 (Several.masks M (s := s) (covers i) ((closed c inF i (.head _)).mono ?_))
      rintro _ ⟨other, member, rfl, _⟩
      exact ⟨M.narrow .. ▸ List.ne_nil_of_mem (mem_giving.2 ⟨within member, rfl⟩), large other member⟩
    simp only [List.map_nil, withNeighbour]
    rw [enough]
    refine mem_unionOver M (covers i c (M.subset s (within inF))) ?_
    rw [large c inF, cond_true, M.narrow]
    exact mem_giving.2 ⟨within inF, rfl⟩
  | cons j others ih =>
    intro c inF
    have ⟨outside, rest⟩ := List.nodup_cons.1 distinct
    have apart : (j :: i :: S).Nodup := distinct.sublist (.cons_cons j (List.sublist_append_right ..))
    refine mem_unionOver M (covers j c (M.subset s (within inF))) ?_
    rw [force_eq, large_part M closed apart (Nat.succ_le_succ enough) within inF]
    exact ih (closed.narrow (List.nodup_cons.1 apart).1 _) rest (M.narrow .. ▸ giving_mono within)
      (mem_giving.2 ⟨inF, rfl⟩)

variable (closed : ∀ S, Closed ways x F S)
include closed

theorem subset_sweep {pending swept : List (Fin d)} {s} (distinct : (pending ++ swept ++ S).Nodup)
    (enough : r ≤ S.length) (within : F ⊆ M.members s) :
    F ⊆ M.members (sweep I ways r (pending.map columnOf) (swept.map columnOf) s) := by
  induction pending generalizing swept s with
  | nil => exact within
  | cons i pending ih =>
    rw [List.map_cons, sweep, force_eq, ← List.map_append, ← List.map_cons]
    exact ih ((List.perm_middle.symm.append_right S).nodup distinct)
      (subset_withNeighbour M covers (closed _) (List.perm_middle.symm.nodup distinct) enough within)

theorem subset_core {chosen : List (Fin d)} {fuel s} (distinct : (chosen ++ S).Nodup) (enough : r ≤ S.length)
    (within : F ⊆ M.members s) : F ⊆ M.members (core I ways r (chosen.map columnOf) fuel s) := by
  induction fuel generalizing s with
  | zero => exact within
  | succ fuel ih =>
    rw [core, force_eq, Bool.cond_eq_ite]
    split
    · exact within
    · exact ih (subset_sweep M covers closed (swept := []) (by simpa using distinct) enough within)

theorem mayGrow_of (nonempty : F ≠ []) {chosen : List (Fin d)} {s columns} (distinct : (chosen ++ S).Nodup)
    (enough : r ≤ S.length) (within : F ⊆ M.members s) (offered : ∀ i ∈ S, ∃ column ∈ columns, columnOf i = column) :
    mayGrow I ways r (chosen.map columnOf) s columns := by
  induction r generalizing chosen s columns S with
  | zero => rfl
  | succ r ih =>
    refine anyTail_of (List.ne_nil_of_length_pos (by omega)) offered ?_
    rintro i hi _ later rfl placed
    have left : r ≤ (S.erase i).length := by rw [List.length_erase_of_mem hi]; omega
    have moved : (i :: chosen ++ S.erase i).Nodup :=
      (((List.perm_cons_erase hi).append_left chosen).trans List.perm_middle).nodup distinct
    have kept := subset_core M covers closed (fuel := I.modulus) moved left within
    rw [force_eq, Bool.and_eq_true, M.holds]
    exact ⟨List.length_pos_iff.2 (ne_nil_of_subset kept nonempty),
      ih moved left kept fun j hj => placed j (List.mem_of_mem_erase hj)⟩

end PseudoCubes

variable {X : Type} {C : Class X} {points : List X} {ways k : Nat}

def PseudoCubes.refutes (ways k : Nat) (I : Index) : Bool :=
  !mayGrow I ways k [] I.all I.columns

theorem closed_by_search (spans : Spans C points) (passed : withIndex C points (PseudoCubes.refutes ways (k + 1))) :
    AtMost (HasClosed ways C) k := by
  have ⟨I, M, refuted⟩ := withIndex_sound spans passed
  refine .of_none fun d larger ⟨x, F, nonempty, within, closed⟩ => ?_
  have ⟨columnOf, spec⟩ := Classical.axiomOfChoice fun i => M.column (x i)
  have found := PseudoCubes.mayGrow_of M (r := k + 1) (chosen := []) (S := List.finRange d) (s := I.all)
    (fun i => (spec i).2) closed nonempty (List.nodup_finRange d) (by simpa using larger)
    (M.members_all.symm ▸ within) fun i _ => ⟨_, (spec i).1, rfl⟩
  rw [List.map_nil] at found
  simp [PseudoCubes.refutes, found] at refuted

theorem DS_by_search (spans : Spans C points) (passed : withIndex C points (PseudoCubes.refutes 2 (k + 1))) :
    AtMost (HasDS C) k :=
  (closed_by_search spans passed).by_relation HasDS.closed

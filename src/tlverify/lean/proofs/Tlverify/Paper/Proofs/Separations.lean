import Tlverify.Paper.Proofs.Branches
import Tlverify.Paper.Proofs.FiniteParts
import Tlverify.Paper.Proofs.Nested

/-! # The dimensions of `edgeTree`, `cantor` and `staggeredTree` -/

namespace Paper

open Classical

variable {n : ENat}

/-! ## `edgeTree` -/

theorem edgeTree_nested : Nested (ofBranches (edgeTree n)) := by
  have deeper : ∀ s t : Level n, s.val ≤ t.val → Reveals (ofBranches (edgeTree n)) t s := by
    rintro s t higher _ ⟨_, rfl⟩ _ ⟨_, rfl⟩ same
    exact Branch.above same (Nat.succ_le_succ higher)
  exact fun s t => (Nat.le_total t.val s.val).imp (deeper t s) (deeper s t)

theorem edgeTree_dimensions (positive : 1 ≤ n) :
    DS (ofBranches (edgeTree n)) = 1 ∧ G (ofBranches (edgeTree n)) = 1 ∧ D (ofBranches (edgeTree n)) = n := by
  have : Nonempty (Level n) := ⟨0, positive⟩
  have low : 1 ≤ DS (ofBranches (edgeTree n)) :=
    one_le_DS (x := ⟨0, positive⟩) ⟨.taking fun _ => false, rfl⟩ ⟨.taking fun _ => true, rfl⟩
      (by simp [edgeTree, Branch.node, Branch.turn_taking (t := 0) positive])
  have high := (edgeTree_nested (n := n)).G_le_one
  exact ⟨ENat.le_antisymm (ENat.le_trans DS_le_G high) low, ENat.le_antisymm high (ENat.le_trans low DS_le_G),
    ENat.le_antisymm (ENat.le_trans D_le_B (ENat.le_trans B_le_L L_le_depth)) (depth_le_D id fun _ _ => rfl)⟩

/-! ## `cantor` -/

theorem cantor_G : G (ofBranches (cantor n)) = n := by
  refine ENat.le_antisymm (sup_le_iff.2 fun d ⟨x, f, all⟩ => ?_) (ENat.le_of_finite fun d within => le_sup ?_)
  · cases n with
    | infinity => trivial
    | finite k =>
      -- The shattered points are distinct, and there are only `k`.
      have distinct : ((List.finRange d).map fun i => (x i).val).Nodup :=
        (List.nodup_finRange d).map _ fun i j differ same => by
          have ⟨c, _, everywhere⟩ := all fun _ => true
          have ⟨other, _, onlyThere⟩ := all (· = i)
          have := Subtype.ext same
          have := everywhere i; have := everywhere j; have := onlyThere i; have := onlyThere j
          grind
      have few := distinct.length_le_of_subset (l₂ := List.range k)
        (List.forall_mem_map.2 fun i _ => List.mem_range.2 (x i).2)
      exact show d ≤ k by simpa using few
  · refine ⟨fun i => ⟨i, ENat.smaller i.isLt within⟩, fun _ => none, fun subset => ?_⟩
    refine ⟨_, ⟨.taking fun t => if h : t < d then !subset ⟨t, h⟩ else false, rfl⟩, fun i => ?_⟩
    simp [cantor, Branch.turn_taking (ENat.smaller i.isLt within)]

/-- One of the root's two labels is a concept's own, and leaves nothing to branch on. -/
theorem cantor_L [Nonempty (Level n)] : L (ofBranches (cantor n)) ≤ 1 := by
  refine sup_le_iff.2 fun d has => show d ≤ 1 from Nat.le_of_not_lt fun two => ?_
  have own : ∀ t owner, ¬ SetDeep (Concepts.giving (· ∈ ofBranches (cantor n)) t (some owner)) 1 := fun t owner deep =>
    absurd (deep.count (F := [cantor n owner]) fun c ⟨⟨branch, same⟩, gives⟩ => by simp_all [cantor]) (by simp)
  have ⟨t, a, b, differ, left, right⟩ := (hasL_iff.1 has).mono (k := 2) (fun _ => id) two
  match a, b with
  | some _, _ => exact own _ _ left
  | _, some _ => exact own _ _ right
  | none, none => exact differ rfl

theorem cantor_dimensions (positive : 1 ≤ n) :
    G (ofBranches (cantor n)) = n ∧ D (ofBranches (cantor n)) = 1 ∧ L (ofBranches (cantor n)) = 1 := by
  have : Nonempty (Level n) := ⟨0, positive⟩
  have low : 1 ≤ D (ofBranches (cantor n)) := ENat.le_trans (c := D _) (b := DS (ofBranches (cantor n)))
    (one_le_DS (x := ⟨0, positive⟩) ⟨.taking fun _ => false, rfl⟩ ⟨.taking fun _ => true, rfl⟩
      (by simp [cantor, Branch.turn_taking (t := 0) positive])) DS_le_D
  have order : D (ofBranches (cantor n)) ≤ L (ofBranches (cantor n)) := ENat.le_trans D_le_B B_le_L
  exact ⟨cantor_G, ENat.le_antisymm (ENat.le_trans order cantor_L) low,
    ENat.le_antisymm cantor_L (ENat.le_trans low order)⟩

/-! ## `staggeredTree` -/

theorem Word.number_le_last (word : Word) : word.number ≤ Word.number (.replicate word.length true) := by
  suffices ∀ a b, a ≤ b → word.foldl (fun number turn => 2 * number + turn.toNat) a ≤
      (List.replicate word.length true).foldl (fun number turn => 2 * number + turn.toNat) b from
    this 0 0 (Nat.le_refl 0)
  induction word with
  | nil => exact fun _ _ => id
  | cons turn word ih => exact fun a b h => ih _ _ (by cases turn <;> simp <;> omega)

/-- A label is a node of the branch, and a later point shows that node or one below it. -/
theorem staggeredTree_reveals {early late : Node n} (before : early.val.length < late.val.length ∨
    early.val.length = late.val.length ∧ Word.number early.val ≤ Word.number late.val) :
    Reveals (ofBranches (staggeredTree n)) late early := by
  rintro _ ⟨branch, rfl⟩ _ ⟨other, rfl⟩ same
  have lengths := congrArg List.length same
  simp only [staggeredTree, apply_ite List.length, Branch.length_node] at same lengths ⊢
  have shared : branch.node late.val.length = other.node late.val.length := by
    have := Branch.above (branch := branch) (other := other) (higher := Nat.le_add_right late.val.length 1)
    grind
  have top := Branch.above shared (s := early.val.length) (by omega)
  rcases before with higher | ⟨level, _⟩
  · rw [top, Branch.above shared higher]
  · grind

theorem staggeredTree_dimensions (positive : 1 ≤ n) :
    NT (ofBranches (staggeredTree n)) = 1 ∧ B (ofBranches (staggeredTree n)) = n := by
  have : Nonempty (Node n) := ⟨[], positive⟩
  have nested : Nested (ofBranches (staggeredTree n)) := fun _ _ =>
    Or.imp staggeredTree_reveals staggeredTree_reveals (by omega)
  have low : 1 ≤ NT (ofBranches (staggeredTree n)) :=
    one_le_NT (x := ⟨[], positive⟩) ⟨.taking fun _ => false, rfl⟩ ⟨.taking fun _ => true, rfl⟩
      (by simp [staggeredTree, Branch.node, Branch.turn_taking (t := 0) positive])
  -- At the last node of a level, every node of that level has branched.
  have deep : n ≤ D (ofBranches (staggeredTree n)) :=
    depth_le_D (fun t => ⟨.replicate t.val true, by simpa using t.2⟩) fun branch t => by
      simpa [staggeredTree] using fun later => absurd (branch.node t.val).number_le_last (by simpa using later)
  exact ⟨ENat.le_antisymm nested.NT_le_one low,
    ENat.le_antisymm (ENat.le_trans B_le_L L_le_depth) (ENat.le_trans deep D_le_B)⟩

end Paper

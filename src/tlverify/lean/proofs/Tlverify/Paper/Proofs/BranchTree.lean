import Tlverify.Paper.Proofs.Branches

/-!
# `branchTree` has B ≤ 2

Suppose that a sequence has rank 3. Its first branching is at a node, with rank 2 left on both
sides. A later point can lie on branches of both sides only if it is above that node, and then it
splits neither. A point that is off the branches of one side gives away that side's concept.
-/

namespace Paper

open Classical

theorem _root_.SetRank.two_concepts {X Y : Type} {V : Concepts X Y} {xs k} (rank : SetRank V xs (k + 1)) :
    ∃ c other, V c ∧ V other ∧ c ≠ other := by
  induction xs generalizing V with
  | nil => exact nomatch rank.2
  | cons x xs ih =>
    rcases rank with ⟨_, below⟩ | ⟨a, b, differ, left, right⟩
    · exact ih below.of_giving
    · obtain ⟨c, hasOne, rfl⟩ := left.member
      obtain ⟨other, hasOther, rfl⟩ := right.member
      exact ⟨c, other, hasOne, hasOther, fun same => differ (same ▸ rfl)⟩

variable {n : ENat} {V W : Concepts (Node n) (Bool ⊕ Branch n)} {word : Word}
  {x : Node n} {xs : List (Node n)} {k : Nat}

/-- Every concept of `V` has a branch through this node. -/
def Through (V : Concepts (Node n) (Bool ⊕ Branch n)) (word : Word) : Prop :=
  ∀ c, V c → ∃ branch, c = branchTree n branch ∧ branch.node word.length = word

theorem Through.giving (through : Through V word) {y} : Through (V.giving x y) word :=
  fun c h => through c h.1

theorem Through.turning (through : Through V word) {turn} : Through (V.giving x (.inl turn)) (x.val ++ [turn]) := by
  intro c ⟨member, gives⟩
  obtain ⟨branch, rfl, _⟩ := through c member
  refine ⟨branch, rfl, ?_⟩
  simp only [List.length_append, List.length_singleton, Branch.node_succ]
  grind [branchTree]

/-- A concept's own label leaves no other concept, so only a turn can be followed by branching. -/
theorem Through.is_turn (through : Through V word) {y} (rank : SetRank (V.giving x y) xs (k + 1)) :
    ∃ turn, y = .inl turn := by
  have ⟨c, other, ⟨hasOne, _⟩, ⟨hasOther, _⟩, differ⟩ := rank.two_concepts
  obtain ⟨_, rfl, _⟩ := through c hasOne
  obtain ⟨_, rfl, _⟩ := through other hasOther
  grind [branchTree]

/-- With rank 2 to reach, the next point lies on some branch. -/
theorem Through.meets (through : Through V word) (rank : SetRank V (x :: xs) 2) :
    ∃ branch : Branch n, branch.node word.length = word ∧ branch.node x.val.length = x.val := by
  have ⟨y, below⟩ : ∃ y, SetRank (V.giving x y) xs 1 :=
    rank.elim (·.imp fun _ below => below.fewer (by decide)) fun ⟨a, _, _, left, _⟩ => ⟨a, left⟩
  obtain ⟨turn, rfl⟩ := through.is_turn below
  have ⟨c, member, gives⟩ := below.member
  obtain ⟨branch, rfl, passes⟩ := through c member
  exact ⟨branch, passes, by grind [branchTree]⟩

/-- A point above the shared node splits nothing. -/
theorem Through.passes (through : Through V word) (rank : SetRank V (x :: xs) 2) (above : x.val.length < word.length) :
    SetRank V xs 2 := by
  rcases rank with ⟨_, below⟩ | ⟨a, b, differ, left, right⟩
  · exact below.of_giving
  · obtain ⟨s, rfl⟩ := through.is_turn left
    obtain ⟨t, rfl⟩ := through.is_turn right
    have ⟨c, hasOne, _⟩ := left.member
    have ⟨other, hasOther, _⟩ := right.member
    obtain ⟨_, rfl, one⟩ := through c hasOne
    obtain ⟨_, rfl, two⟩ := through other hasOther
    have := Branch.node_eq_iff.1 (one.trans two.symm) _ above
    grind [branchTree]

theorem not_both_sides {s t} (differ : s ≠ t) (left : Through V (word ++ [s])) (right : Through W (word ++ [t]))
    (onLeft : SetRank V xs 2) (onRight : SetRank W xs 2) : False := by
  induction xs with
  | nil => exact nomatch onLeft.2
  | cons x xs ih =>
    have ⟨one, turnsOne, meetsOne⟩ := left.meets onLeft
    have ⟨two, turnsTwo, meetsTwo⟩ := right.meets onRight
    have above : x.val.length < word.length + 1 := Nat.lt_of_not_le fun below => by
      have := Branch.above (meetsOne.trans meetsTwo.symm) below
      simp_all
    exact ih (left.passes onLeft (by simpa using above)) (right.passes onRight (by simpa using above))

theorem not_rank_three (through : Through V word) (rank : SetRank V xs 3) : False := by
  induction xs with
  | nil => exact nomatch rank.2
  | cons x xs ih =>
    rcases rank with ⟨_, below⟩ | ⟨a, b, differ, left, right⟩
    · exact ih below.of_giving
    · obtain ⟨s, rfl⟩ := through.is_turn left
      obtain ⟨t, rfl⟩ := through.is_turn right
      exact not_both_sides (mt (congrArg _) differ) through.turning through.turning left right

theorem branchTree_dimensions (positive : 1 ≤ n) :
    B (ofBranches (branchTree n)) ≤ 2 ∧ L (ofBranches (branchTree n)) = n := by
  have : Nonempty (Node n) := ⟨[], positive⟩
  refine ⟨sup_le_iff.2 fun d ⟨_, has⟩ => ?_, ENat.le_antisymm L_le_depth (ENat.le_of_finite fun d within => ?_)⟩
  · have ⟨xs, _, rank⟩ := hasBT_iff.1 has
    exact Nat.le_of_not_lt fun three =>
      not_rank_three (word := []) (fun _ ⟨branch, same⟩ => ⟨branch, same, rfl⟩) (rank.fewer three)
  · let point (word : Word) : Node n := if inTree : (word.length + 1 : Nat) ≤ n then ⟨word, inTree⟩ else ofNonempty
    refine le_sup ⟨⟨point, fun _ => .inl⟩, fits_of_branches within (by simp) fun branch t higher => ?_⟩
    simp [point, branchTree, ENat.smaller higher within]

end Paper

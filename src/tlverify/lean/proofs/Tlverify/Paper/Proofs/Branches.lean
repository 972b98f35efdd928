import Tlverify.Paper.Proofs.Dimensions

/-! # What holds for any class with a concept for each branch of a tree -/

namespace Paper

open Classical

variable {X Y : Type} {n : ENat} {s t : Nat} {branch other : Branch n} {concept : Branch n → X → Y}

@[simp] theorem Branch.length_node : (branch.node t).length = t := by
  simp [node]

theorem Branch.node_succ : branch.node (t + 1) = branch.node t ++ [branch.turn t] := by
  simp [node, List.range_succ]

theorem Branch.node_eq_iff : branch.node t = other.node t ↔ ∀ s < t, branch.turn s = other.turn s := by
  simp [node]

/-- Branches that share a node share those above it. -/
theorem Branch.above (same : branch.node t = other.node t) (higher : s ≤ t) : branch.node s = other.node s :=
  node_eq_iff.2 fun r h => node_eq_iff.1 same r (by omega)

theorem Branch.mem_withPast {step} (member : step ∈ withPast (branch.node t)) :
    ∃ s < t, step = (branch.node s, branch.turn s) := by
  obtain ⟨s, higher, rfl⟩ := List.mem_mapIdx.1 member
  rw [length_node] at higher
  exact ⟨s, higher, by simp [node, ← List.map_take, Nat.le_of_lt higher]⟩

/-- The branch that takes these turns for as long as the tree goes on. -/
noncomputable def Branch.taking (turn : Nat → Bool) : Branch n :=
  ⟨fun t => turn t && decide ((t + 1 : Nat) ≤ n), by simp⟩

theorem Branch.turn_taking {turn} (within : (t + 1 : Nat) ≤ n) : (taking turn : Branch n).turn t = turn t := by
  simp [taking, within]

theorem Branch.node_taking {path : Word} (within : path.length ≤ n) :
    (taking (path.getD · false) : Branch n).node path.length = path :=
  List.ext_getElem length_node fun t _ h => by
    simp [node, turn_taking (ENat.smaller h within), h]

/-- A tree is shattered if each branch's concept follows it. -/
theorem fits_of_branches {tree : Tree X Y} {d : Nat} (within : d ≤ n)
    (differ : ∀ node, tree.label node false ≠ tree.label node true)
    (follows : ∀ branch, ∀ t < d,
      concept branch (tree.point (branch.node t)) = tree.label (branch.node t) (branch.turn t)) :
    tree.ShatteredBy (ofBranches concept) d ∧ tree.Branches d d := by
  refine Tree.fits_iff.1 fun path length => ⟨⟨_, ⟨.taking (path.getD · false), rfl⟩, fun step member => ?_⟩, ?_⟩
  · rw [← Branch.node_taking (n := n) (path := path) (length ▸ within)] at member
    obtain ⟨t, higher, rfl⟩ := Branch.mem_withPast member
    exact follows _ t (length ▸ higher)
  · simp [differ, withPast, length]

/-- If the point of each level shows the node reached, D is at least the depth. -/
theorem depth_le_D [Nonempty X] {concept : Branch n → X → Word} (point : Level n → X)
    (shows : ∀ branch t, concept branch (point t) = branch.node (t.val + 1)) : n ≤ D (ofBranches concept) := by
  let sequence (t : Nat) : X := if within : (t + 1 : Nat) ≤ n then point ⟨t, within⟩ else ofNonempty
  refine ENat.le_of_finite fun d within => le_sup ⟨⟨(sequence ·.length), (· ++ [·])⟩, ⟨sequence, rfl⟩, ?_⟩
  refine fits_of_branches within (by simp) fun branch t higher => ?_
  simp only [Branch.length_node, sequence, dif_pos (ENat.smaller higher within), shows, Branch.node_succ]

theorem all_words (k : Nat) :
    ∃ words : List Word, words.length = 2 ^ k ∧ ∀ word : Word, word.length = k → word ∈ words := by
  induction k with
  | zero => exact ⟨[[]], rfl, by simp⟩
  | succ k ih =>
    have ⟨words, length, all⟩ := ih
    refine ⟨words.map (false :: ·) ++ words.map (true :: ·), by simp; omega, fun (turn :: word) h => ?_⟩
    cases turn <;> simpa using all word (Nat.succ.inj h)

/-- A tree of depth `k` has only 2^k branches. -/
theorem L_le_depth [Nonempty X] : L (ofBranches concept) ≤ n := by
  cases n with
  | infinity => exact ENat.le_infinity
  | finite k =>
    have ⟨words, length, all⟩ := all_words k
    have restored : ∀ branch : Branch (.finite k),
        Branch.taking ((branch.node k).getD · false) = branch := fun ⟨turn, padded⟩ => by
      refine Branch.mk.injEq .. ▸ funext fun t => ?_
      have within : ((t + 1 : Nat) : ENat) ≤ .finite k ↔ t < k := Iff.rfl
      have := padded t
      simp only [within] at this ⊢
      by_cases t < k <;> grind [Branch.node]
    refine sup_le_iff.2 fun d has => ?_
    have count := (hasL_iff.1 has).count (F := words.map fun word => concept (.taking (word.getD · false)))
      fun c ⟨branch, same⟩ => List.mem_map.2 ⟨branch.node k, all _ Branch.length_node, by rw [restored, same]⟩
    rw [List.length_map, length] at count
    exact (Nat.pow_le_pow_iff_right (by decide)).1 count

end Paper

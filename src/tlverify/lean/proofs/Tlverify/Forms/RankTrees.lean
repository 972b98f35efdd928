import Tlverify.Forms.Paths
import Tlverify.Forms.Rank

/-! # The recursion for D and B says the same as the definitions -/

variable {X : Type} {C : Class X} {d : Nat} {xs : List X}

def Tree.Follows {depth} (tree : Tree X depth) (xs : List X) : Prop :=
  ∀ path ∈ tree.paths, path.map Step.point = xs

theorem Tree.paths_ne_nil {depth} (tree : Tree X depth) : tree.paths ≠ [] := by
  induction tree <;> simp_all [Tree.paths]

theorem Tree.follows_node {depth x a b} {left right : Tree X depth} :
    (Tree.node x a b left right).Follows xs ↔
      ∃ rest, xs = x :: rest ∧ left.Follows rest ∧ right.Follows rest := by
  simp only [Tree.Follows, Tree.forall_paths, List.map_cons]
  refine ⟨fun ⟨onLeft, onRight⟩ => ?_, ?_⟩
  · have ⟨path, member⟩ := List.exists_mem_of_ne_nil _ left.paths_ne_nil
    obtain rfl := onLeft path member
    exact ⟨_, rfl, fun p h => (List.cons.inj (onLeft p h)).2, fun p h => (List.cons.inj (onRight p h)).2⟩
  · rintro ⟨rest, rfl, onLeft, onRight⟩
    exact ⟨fun p h => by rw [onLeft p h], fun p h => by rw [onRight p h]⟩

theorem Tree.rank {depth} (tree : Tree X depth) (shattered : tree.ShatteredBy C)
    (branches : tree.Branches d) (follows : tree.Follows xs) : Rank 2 true C xs d ∧ xs.length = depth := by
  induction tree generalizing C d xs with
  | leaf =>
    obtain rfl := follows [] (.head _)
    exact ⟨⟨Tree.shattered_leaf.1 shattered, Tree.branches_leaf.1 branches⟩, rfl⟩
  | node x a b left right ihLeft ihRight =>
    obtain ⟨rest, rfl, byLeft, byRight⟩ := Tree.follows_node.1 follows
    have ⟨onLeft, onRight⟩ := Tree.shattered_node.1 shattered
    by_cases same : a = b
    · subst same
      have ⟨below, length⟩ := ihLeft onLeft (Tree.branches_same.1 branches).1 byLeft
      exact ⟨.inl ⟨rfl, a, below⟩, congrArg (· + 1) length⟩
    · have ⟨inLeft, inRight⟩ := (Tree.branches_differ same).1 branches
      have ⟨below, length⟩ := ihLeft onLeft inLeft byLeft
      exact ⟨.inr (.two same below (ihRight onRight inRight byRight).1), congrArg (· + 1) length⟩

theorem Rank.tree {pass} (rank : Rank 2 pass C xs d) :
    ∃ tree : Tree X xs.length, tree.ShatteredBy C ∧ tree.Branches d ∧ tree.Follows xs := by
  induction xs generalizing C d with
  | nil =>
    exact ⟨.leaf, Tree.shattered_leaf.2 rank.1, Tree.branches_leaf.2 rank.2,
      by simp [Tree.Follows, Tree.paths]⟩
  | cons x xs ih =>
    rcases rank with ⟨_, y, below⟩ | several
    · have ⟨tree, s, b, f⟩ := ih below
      exact ⟨.node x y y tree tree, Tree.shattered_node.2 ⟨s, s⟩, Tree.branches_same.2 ⟨b, b⟩,
        Tree.follows_node.2 ⟨_, rfl, f, f⟩⟩
    · have ⟨a, b, differ, onLeft, onRight⟩ := several.pair
      have ⟨left, s₀, b₀, f₀⟩ := ih onLeft
      have ⟨right, s₁, b₁, f₁⟩ := ih onRight
      exact ⟨.node x a b left right, Tree.shattered_node.2 ⟨s₀, s₁⟩,
        (Tree.branches_differ differ).2 ⟨b₀, b₁⟩, Tree.follows_node.2 ⟨_, rfl, f₀, f₁⟩⟩

/-- With no level to spare, every node branches. -/
theorem Rank.without_passing (rank : Rank 2 true C xs xs.length) : Rank 2 false C xs xs.length := by
  induction xs generalizing C with
  | nil => exact rank
  | cons x xs ih =>
    rcases rank with ⟨_, y, below⟩ | several
    · exact absurd below.le_length (Nat.not_succ_le_self _)
    · exact .inr (several.mono fun _ => ih)

theorem hasB_iff : HasB C d ↔ ∃ xs, Rank 2 true C xs d :=
  ⟨fun ⟨_, tree, s, b, xs, f⟩ => ⟨xs, (tree.rank s b f).1⟩,
   fun ⟨xs, rank⟩ => have ⟨tree, s, b, f⟩ := rank.tree; ⟨_, tree, s, b, xs, f⟩⟩

theorem hasD_iff : HasD C d ↔ ∃ xs, xs.length = d ∧ Rank 2 false C xs d := by
  refine ⟨fun ⟨tree, s, b, xs, f⟩ => ?_, ?_⟩
  · obtain ⟨rank, rfl⟩ := tree.rank s b f
    exact ⟨xs, rfl, rank.without_passing⟩
  · rintro ⟨xs, rfl, rank⟩
    have ⟨tree, s, b, f⟩ := rank.tree
    exact ⟨tree, s, b, xs, f⟩

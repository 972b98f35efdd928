import Tlverify.Definitions

/-!
# DS and B for a learner who answers with a list of `k` labels

B@k is rebuilt from the abstract of *A Trichotomy for List Transductive Online Learning* by Hanneke
and Shaeiri, and has not been compared with the paper's text.
`Nodup` says that the members of a list are all different.
-/

variable {X : Type} {k : Nat}

/-- As DS, with `k` neighbours at each point. No two of those have the same label at that point. -/
def HasListDS (k : Nat) (C : Class X) (d : Nat) : Prop :=
  ∃ (x : Fin d → X) (F : Class X), F ≠ [] ∧ F ⊆ C ∧
    ∀ c ∈ F, ∀ i, ∃ neighbours ⊆ F, neighbours.length = k ∧ (neighbours.map (· (x i))).Nodup ∧
      ∀ neighbour ∈ neighbours, ∀ j, neighbour (x j) ≠ c (x j) ↔ j = i

/-- A complete tree in which a node has `k + 1` edges. -/
inductive ListTree (X : Type) (k : Nat) : Nat → Type
  | leaf : ListTree X k 0
  | node {depth : Nat} (x : X) (label : Fin (k + 1) → Label)
      (below : Fin (k + 1) → ListTree X k depth) : ListTree X k (depth + 1)

/-- Every path from the root to a leaf. A node branches if its labels are all different. -/
def ListTree.paths {depth : Nat} : ListTree X k depth → List (List (Step X))
  | leaf => [[]]
  | node x label below =>
    let edges := List.finRange (k + 1)
    edges.flatMap fun e => (below e).paths.map (⟨x, label e, (edges.map label).Nodup⟩ :: ·)

/-- As B: the tree is shattered, has one point a level, and has `d` branching nodes on each path. -/
def HasListB (k : Nat) (C : Class X) (d : Nat) : Prop :=
  ∃ (depth : Nat) (tree : ListTree X k depth) (sequence : List X), ∀ path ∈ tree.paths,
    (∃ c ∈ C, ∀ step ∈ path, c step.point = step.label) ∧
    path.map Step.point = sequence ∧ d ≤ path.countP Step.branches

/-- DS@k -/
noncomputable def ListDS (k : Nat) (C : Class X) := largest (HasListDS k C)

/-- B@k -/
noncomputable def ListB (k : Nat) (C : Class X) := largest (HasListB k C)

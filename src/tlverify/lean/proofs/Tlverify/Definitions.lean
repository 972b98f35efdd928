/-!
# Definitions

These say what a theorem about the nine dimensions, or about a shape, means. D, B and NT follow
*Multiclass Transductive Online Learning* by Hanneke, Raman, Shaeiri and Subedi.
`Fin d` is the set {0, …, d - 1}. A subset of it is a function to `Bool`, so `subset i` says that
`i` is in the subset.
-/

abbrev Label := Nat

/-- A finite class of concepts. Each concept gives every point of `X` a label. -/
abbrev Class (X : Type) := List (X → Label)

/-- A table on `n` points, with a row for each concept. `row.getD x 0` is entry `x`, from 0. -/
def table (n : Nat) (rows : List (List Label)) : Class (Fin n) :=
  rows.map fun row x => row.getD x 0

/-- The same, where a row is one numeral with `width` decimal digits for each point. -/
def numerals (n width : Nat) (rows : List Nat) : Class (Fin n) :=
  rows.map fun row x => row / 10 ^ (width * (n - 1 - x)) % 10 ^ width

variable {X : Type}

/-! ## Patterns on `d` points -/

/-- Vapnik–Chervonenkis: every pattern occurs. The two labels of a point are written 0 and 1. -/
def HasVC (C : Class X) (d : Nat) : Prop :=
  ∃ x : Fin d → X,
    ∀ subset : Fin d → Bool, ∃ c ∈ C, ∀ i, c (x i) = if subset i then 1 else 0

/-- Natarajan: `f` and `g` differ at each point, and every way to choose between them occurs. -/
def HasN (C : Class X) (d : Nat) : Prop :=
  ∃ (x : Fin d → X) (f g : Fin d → Label), (∀ i, f i ≠ g i) ∧
    ∀ subset : Fin d → Bool, ∃ c ∈ C, ∀ i, c (x i) = if subset i then f i else g i

/-- Daniely–Shalev-Shwartz: a pseudo-cube `F`. For each of its concepts and each of the points,
it holds another concept that differs at that point alone. -/
def HasDS (C : Class X) (d : Nat) : Prop :=
  ∃ (x : Fin d → X) (F : Class X), F ≠ [] ∧ F ⊆ C ∧
    ∀ c ∈ F, ∀ i, ∃ neighbour ∈ F, ∀ j, neighbour (x j) ≠ c (x j) ↔ j = i

/-- Graph: for every subset of the points, some concept agrees with `f` exactly there. -/
def HasG (C : Class X) (d : Nat) : Prop :=
  ∃ (x : Fin d → X) (f : Fin d → Label),
    ∀ subset : Fin d → Bool, ∃ c ∈ C, ∀ i, c (x i) = f i ↔ subset i

/-- Natarajan threshold: `f` and `g` differ at each point, and for each `k` some concept follows
`f` on the first `k` points and `g` on the rest. -/
def HasNT (C : Class X) (d : Nat) : Prop :=
  ∃ (x : Fin d → X) (f g : Fin d → Label), (∀ i, f i ≠ g i) ∧
    ∀ k ≤ d, ∃ c ∈ C, ∀ i, c (x i) = if i.val < k then f i else g i

/-! ## Trees -/

/-- A complete binary tree of the given depth. A node has a point, and each of its edges a label. -/
inductive Tree (X : Type) : Nat → Type
  | leaf : Tree X 0
  | node {depth : Nat} (x : X) (y₀ y₁ : Label) (below₀ below₁ : Tree X depth) : Tree X (depth + 1)

/-- One step of a path: a node's point, the label of the edge taken, and whether the node
*branches*, which it does if its two edges have different labels. -/
structure Step (X : Type) where
  point : X
  label : Label
  branches : Bool

/-- Every path from the root to a leaf: a step down one of the root's edges, and then a path of
the tree below that edge. -/
def Tree.paths {depth : Nat} : Tree X depth → List (List (Step X))
  | leaf => [[]]
  | node x y₀ y₁ below₀ below₁ =>
    below₀.paths.map (⟨x, y₀, y₀ != y₁⟩ :: ·) ++ below₁.paths.map (⟨x, y₁, y₀ != y₁⟩ :: ·)

/-- Each path agrees with some concept. -/
def Tree.ShatteredBy {depth : Nat} (tree : Tree X depth) (C : Class X) : Prop :=
  ∀ path ∈ tree.paths, ∃ c ∈ C, ∀ step ∈ path, c step.point = step.label

/-- Each path passes at least `d` branching nodes. If `d` is the depth, every node branches. -/
def Tree.Branches {depth : Nat} (tree : Tree X depth) (d : Nat) : Prop :=
  ∀ path ∈ tree.paths, d ≤ path.countP Step.branches

/-- All the nodes of a level have one point, so each path meets the same sequence of points. -/
def Tree.OnePointALevel {depth : Nat} (tree : Tree X depth) : Prop :=
  ∃ sequence : List X, ∀ path ∈ tree.paths, path.map Step.point = sequence

/-- Littlestone: a shattered tree of depth `d` in which every node branches. -/
def HasL (C : Class X) (d : Nat) : Prop :=
  ∃ tree : Tree X d, tree.ShatteredBy C ∧ tree.Branches d

/-- Level-constrained Littlestone: the same, with one point a level. -/
def HasD (C : Class X) (d : Nat) : Prop :=
  ∃ tree : Tree X d, tree.ShatteredBy C ∧ tree.Branches d ∧ tree.OnePointALevel

/-- Level-constrained branching: as D, but of any depth, so not every node need branch. -/
def HasB (C : Class X) (d : Nat) : Prop :=
  ∃ (depth : Nat) (tree : Tree X depth), tree.ShatteredBy C ∧ tree.Branches d ∧ tree.OnePointALevel

/-- The loss class says of each pair of a point and a label whether the concept gives another. -/
def loss (C : Class X) : Class (X × Label) :=
  C.map fun c (x, y) => if c x = y then 0 else 1

/-- Sequential Graph: Littlestone, of the loss class. -/
def HasSG (C : Class X) (d : Nat) : Prop :=
  HasL (loss C) d

/-! ## Dimensions -/

/-- The largest size for which the object exists. Were there none, this would be a number of
which nothing is known, so no upper bound on it could be proved. -/
noncomputable def largest (Has : Nat → Prop) : Nat :=
  Classical.epsilon fun d => Has d ∧ ∀ e, Has e → e ≤ d

noncomputable def VC (C : Class X) := largest (HasVC C)
noncomputable def N (C : Class X) := largest (HasN C)
noncomputable def DS (C : Class X) := largest (HasDS C)
noncomputable def G (C : Class X) := largest (HasG C)
noncomputable def D (C : Class X) := largest (HasD C)
noncomputable def B (C : Class X) := largest (HasB C)
noncomputable def L (C : Class X) := largest (HasL C)
noncomputable def SG (C : Class X) := largest (HasSG C)
noncomputable def NT (C : Class X) := largest (HasNT C)

/-! ## Shapes -/

/-- `(i, j)` stands for a label that is yet to be chosen: the shape's label `j`, which belongs to
its point `i`. Of any pair `p`, the two parts are `p.1` and `p.2`. -/
abbrev Slot := Nat × Nat

/-- A concept meets a condition if it gives these labels, and avoids those. -/
structure Condition where
  gives : List Slot
  avoids : List Slot

/-- A witness of one size. Some of its labels have fixed values, and some pairs must differ. -/
structure Shape where
  values : List (Slot × Label)
  differ : List (Slot × Slot)
  conditions : List Condition

/-- The points and labels can be chosen so that some concept meets each condition. -/
def Occurs (C : Class X) (shape : Shape) : Prop :=
  ∃ (point : Nat → X) (label : Slot → Label),
    (∀ pair ∈ shape.values, label pair.1 = pair.2) ∧
    (∀ pair ∈ shape.differ, label pair.1 ≠ label pair.2) ∧
    ∀ condition ∈ shape.conditions, ∃ c ∈ C,
      (∀ slot ∈ condition.gives, c (point slot.1) = label slot) ∧
      (∀ slot ∈ condition.avoids, c (point slot.1) ≠ label slot)

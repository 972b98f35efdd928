import Tlverify.MoreDefinitions.Binomial
import Tlverify.MoreDefinitions.Game

/-!
# What the statements speak of

The classes here may be infinite, and so may their points `X` and labels `Y`. From other files the
statements take the deterministic game (MoreDefinitions/Game.lean), `binom`
(MoreDefinitions/Binomial.lean) and `largest` (Tlverify/Definitions.lean). That last file has trees
and dimensions of its own, for tables. Only the statement `tables_agree` speaks of those.

`Fin d` is {0, …, d - 1}, and `(· ∈ C)` is the test for membership. `list.Nodup` says that no entry
is repeated, and `list.countP test` counts the entries that pass the test.
-/

namespace Paper

open Classical

/-- A concept class: any set of functions from points to labels that is not empty. -/
structure ConceptClass (X Y : Type) where
  contains : (X → Y) → Prop
  nonempty : ∃ c, contains c

variable {X Y : Type}

instance : Membership (X → Y) (ConceptClass X Y) := ⟨ConceptClass.contains⟩

/-! ## The natural numbers with infinity -/

inductive ENat
  | finite (n : Nat)
  | infinity

export ENat (infinity)

instance : Nonempty ENat := ⟨infinity⟩
instance : NatCast ENat := ⟨.finite⟩
instance {n : Nat} : OfNat ENat n := ⟨.finite n⟩

instance : LE ENat where
  le | .finite a, .finite b => a ≤ b
     | infinity, .finite _ => False
     | _, infinity => True

instance : LT ENat := ⟨fun a b => ¬ b ≤ a⟩

/-- The least upper bound of the sizes for which the object exists. It is the one value that lies
below exactly the upper bounds, and `epsilon` picks it by that description. -/
noncomputable def sup (Has : Nat → Prop) : ENat :=
  epsilon fun least => ∀ bound : ENat, least ≤ bound ↔ ∀ d : Nat, Has d → d ≤ bound

/-! ## Trees (Definitions 1 to 3) -/

/-- The turns, left (`false`) or right (`true`), that lead from the root to a node. -/
abbrev Word := List Bool

/-- Each node has a point, and each of its two edges a label. The tree goes on for ever, and a
finite one is its first `depth` levels. -/
structure Tree (X Y : Type) where
  point : (node : Word) → X
  label : (node : Word) → (turn : Bool) → Y

/-- Each path of `depth` turns agrees with some concept. `withPast path` lists the nodes of the
path, each with the turn taken there. -/
def Tree.ShatteredBy (tree : Tree X Y) (C : ConceptClass X Y) (depth : Nat) : Prop :=
  ∀ path : Word, path.length = depth →
    ∃ c ∈ C, ∀ node turn, (node, turn) ∈ withPast path → c (tree.point node) = tree.label node turn

/-- Each path of `depth` turns passes at least `d` nodes whose two edges have different labels. -/
def Tree.Branches (tree : Tree X Y) (depth d : Nat) : Prop :=
  ∀ path : Word, path.length = depth →
    d ≤ (withPast path).countP fun (node, _) => tree.label node false ≠ tree.label node true

/-- All the nodes of a level have one point. -/
def Tree.LevelConstrained (tree : Tree X Y) : Prop :=
  ∃ sequence : Nat → X, tree.point = fun node => sequence node.length

variable (C : ConceptClass X Y)

/-- Littlestone: a shattered tree of depth `d` in which every node branches. -/
def HasL (d : Nat) : Prop :=
  ∃ tree : Tree X Y, tree.ShatteredBy C d ∧ tree.Branches d d

/-- A shattered level-constrained tree of depth `T` with branching factor at least `d`. -/
def HasBT (T d : Nat) : Prop :=
  ∃ tree : Tree X Y, tree.LevelConstrained ∧ tree.ShatteredBy C T ∧ tree.Branches T d

noncomputable def L := sup (HasL C)

/-- The level-constrained Littlestone dimension. -/
noncomputable def D := sup fun d => HasBT C d d

/-- The level-constrained branching dimension. -/
noncomputable def B := sup fun d => ∃ T, HasBT C T d

/-- B for trees of depth `T`. -/
noncomputable def BT (T : Nat) : Nat := largest (HasBT C T)

/-! ## Patterns on `d` points (Natarajan's, and Definitions 5 to 7) -/

/-- Natarajan: `f` and `g` differ at each point, and every way to choose between them occurs. -/
def HasN (d : Nat) : Prop :=
  ∃ (x : Fin d → X) (f g : Fin d → Y), (∀ i, f i ≠ g i) ∧
    ∀ subset : Fin d → Bool, ∃ c ∈ C, ∀ i, c (x i) = if subset i then f i else g i

/-- Daniely–Shalev-Shwartz: a finite `F` in which each concept has an `i`-neighbour for each `i`. -/
def HasDS (d : Nat) : Prop :=
  ∃ (x : Fin d → X) (F : List (X → Y)), F ≠ [] ∧ (∀ c ∈ F, c ∈ C) ∧
    ∀ c ∈ F, ∀ i, ∃ neighbour ∈ F, ∀ j, neighbour (x j) ≠ c (x j) ↔ j = i

/-- Graph: for every subset of the points, some concept agrees with `f` exactly there. -/
def HasG (d : Nat) : Prop :=
  ∃ (x : Fin d → X) (f : Fin d → Y),
    ∀ subset : Fin d → Bool, ∃ c ∈ C, ∀ i, c (x i) = f i ↔ subset i

/-- Natarajan threshold: `f` and `g` differ at each point, and for each `k` some concept follows
`f` on the first `k` points and `g` on the rest. -/
def HasNT (d : Nat) : Prop :=
  ∃ (x : Fin d → X) (f g : Fin d → Y), (∀ i, f i ≠ g i) ∧
    ∀ k ≤ d, ∃ c ∈ C, ∀ i, c (x i) = if i.val < k then f i else g i

noncomputable def N := sup (HasN C)
noncomputable def DS := sup (HasDS C)
noncomputable def G := sup (HasG C)
noncomputable def NT := sup (HasNT C)

/-! ## The game -/

/-- The mistakes in `T` rounds of the best deterministic learner, in its worst case. -/
noncomputable def optimalMistakes (T : Nat) : Nat := largest (CanForce (· ∈ C) T)

/-- A randomized learner has a chance of predicting each label. The chances may add up to less
than 1, and what is missing counts as a mistake. -/
structure RandomizedLearner (X Y : Type) where
  chance : (sequence : List X) → (revealed : List Y) → Y → Rat
  nonnegative : ∀ sequence revealed y, 0 ≤ chance sequence revealed y
  total : ∀ sequence revealed (labels : List Y), labels.Nodup →
    (labels.map (chance sequence revealed)).sum ≤ 1

def expectedMistakes (learner : RandomizedLearner X Y) (sequence : List X) (c : X → Y) : Rat :=
  List.sum <| (withPast (sequence.map c)).map fun (revealed, label) =>
    1 - learner.chance sequence revealed label

/-- `low` ≤ M*(T, C) ≤ `high`: every learner can be made to expect `low` mistakes in `T` rounds,
and some learner never expects more than `high`. -/
def MinimaxBetween (T : Nat) (low high : Rat) : Prop :=
  (∀ learner : RandomizedLearner X Y, ∃ sequence, ∃ c ∈ C,
    sequence.length = T ∧ low ≤ expectedMistakes learner sequence c) ∧
  (∃ learner : RandomizedLearner X Y, ∀ sequence, ∀ c ∈ C,
    sequence.length = T → expectedMistakes learner sequence c ≤ high)

/-! ## The classes that separate

Each has a concept for each branch of the binary tree of depth `n`, where `n` may be infinite. -/

/-- The levels t < n, counted from 0, and the nodes on them. `.val` is the number or the word. -/
abbrev Level (n : ENat) := { t : Nat // (t + 1 : Nat) ≤ n }
abbrev Node (n : ENat) := { word : Word // (word.length + 1 : Nat) ≤ n }

/-- A branch turns at each level. It is padded with left turns beyond the last. -/
structure Branch (n : ENat) where
  turn : Nat → Bool
  padded : ∀ t, turn t → (t + 1 : Nat) ≤ n

/-- The node that a branch reaches after `t` turns. -/
def Branch.node {n} (branch : Branch n) (t : Nat) : Word := (List.range t).map branch.turn

/-- The class of these concepts. What follows the set shows that it is not empty. -/
def ofBranches {n} (concept : Branch n → X → Y) : ConceptClass X Y :=
  ⟨fun c => ∃ branch, c = concept branch, _, ⟨fun _ => false, nofun⟩, rfl⟩

/-- A point for each level, and a label for each edge: the node to which that edge leads. -/
def edgeTree (n : ENat) (branch : Branch n) (t : Level n) : Word :=
  branch.node (t.val + 1)

/-- A concept gives its own label at the levels where it turns right, and `none` at the others. -/
def cantor (n : ENat) (branch : Branch n) (t : Level n) : Option (Branch n) :=
  if branch.turn t.val then some branch else none

/-- A point for each node. A concept gives its turns along its branch, and its own label off it.
`Bool ⊕ Branch n` holds both kinds of label, the first marked `.inl` and the second `.inr`. -/
def branchTree (n : ENat) (branch : Branch n) (node : Node n) : Bool ⊕ Branch n :=
  let t := node.val.length
  if branch.node t = node.val then .inl (branch.turn t) else .inr branch

/-- The nodes of one level are numbered from left to right. -/
def Word.number (word : Word) : Nat := word.foldl (fun number turn => 2 * number + turn.toNat) 0

/-- As `edgeTree`, but the nodes of a level branch one after another, each at a point of its own. -/
def staggeredTree (n : ENat) (branch : Branch n) (node : Node n) : Word :=
  let t := node.val.length
  if (branch.node t).number ≤ Word.number node.val then branch.node (t + 1) else branch.node t

/-- The class whose concepts are those of a list. -/
def ofList (concepts : List (X → Y)) (nonempty : concepts ≠ []) : ConceptClass X Y :=
  ⟨(· ∈ concepts), _, concepts.head_mem nonempty⟩

end Paper

import Tlverify.Game.Optimum
import Tlverify.Paper.Definitions

/-! # The trees of the definitions, as recursions -/

namespace Paper

open Classical

variable {X Y : Type} {V W : Concepts X Y} {C : ConceptClass X Y} {tree : Tree X Y} {T d : Nat}

/-- `V` shatters the first `T` levels, in which each path branches at least `d` times. -/
def Tree.Fits (tree : Tree X Y) (V : Concepts X Y) (T d : Nat) : Prop :=
  ∀ path : Word, path.length = T →
    (∃ c, V c ∧ ∀ step ∈ withPast path, c (tree.point step.1) = tree.label step.1 step.2) ∧
    d ≤ (withPast path).countP fun step => tree.label step.1 false ≠ tree.label step.1 true

theorem Tree.fits_iff : tree.Fits (· ∈ C) T d ↔ tree.ShatteredBy C T ∧ tree.Branches T d := by
  simp only [Fits, ShatteredBy, Branches, Prod.forall, ← forall_and]

def Tree.below (tree : Tree X Y) (turn : Bool) : Tree X Y :=
  ⟨fun node => tree.point (turn :: node), fun node => tree.label (turn :: node)⟩

theorem Tree.fits_leaf : tree.Fits V 0 d ↔ (∃ c, V c) ∧ d = 0 := by
  simp [Fits, withPast]

theorem Tree.fits_node : tree.Fits V (T + 1) d ↔ ∀ turn, (tree.below turn).Fits
    (V.giving (tree.point []) (tree.label [] turn)) T
    (d - if tree.label [] false = tree.label [] true then 0 else 1) := by
  have paths : ∀ {P : Word → Prop}, (∀ path, path.length = T + 1 → P path) ↔
      ∀ turn rest, rest.length = T → P (turn :: rest) :=
    ⟨fun all _ _ length => all _ (congrArg (· + 1) length), fun all (_ :: _) length => all _ _ (Nat.succ.inj length)⟩
  simp only [Fits, paths, withPast_cons, List.forall_mem_cons, List.forall_mem_map, List.countP_cons, List.countP_map,
    Concepts.giving, below, and_assoc, Nat.sub_le_iff_le_add, Function.comp_def, decide_eq_true_eq, ite_not, ne_eq]
  rfl

/-- The labels of a tree, from those of the root's two edges and of the two trees below them. -/
def joined (edge : Bool → Y) (subtree : Bool → Word → Bool → Y) : Word → Bool → Y
  | [] => edge
  | turn :: node => subtree turn node

/-! ## One point a level -/

theorem setRank_iff_fits [Nonempty Y] {sequence : Nat → X} : SetRank V ((List.range T).map sequence) d ↔
    ∃ label, Tree.Fits ⟨fun node => sequence node.length, label⟩ V T d := by
  induction T generalizing V d sequence with
  | zero => simp only [Tree.fits_leaf, exists_const]; rfl
  | succ T ih =>
    simp only [List.range_succ_eq_map, List.map_cons, List.map_map, SetRank, ih, Tree.fits_node, Bool.forall_bool]
    constructor
    · rintro (⟨y, label, fits⟩ | ⟨a, b, differ, ⟨left, onLeft⟩, right, onRight⟩)
      · exact ⟨joined (fun _ => y) fun _ => label, by simpa [joined, Tree.below] using fits⟩
      · exact ⟨joined (cond · b a) (cond · right left), by simpa [joined, Tree.below, differ] using ⟨onLeft, onRight⟩⟩
    · intro ⟨label, onLeft, onRight⟩
      by_cases same : label [] false = label [] true
      · rw [if_pos same] at onLeft
        exact .inl ⟨_, _, onLeft⟩
      · rw [if_neg same] at onLeft onRight
        exact .inr ⟨_, _, same, ⟨_, onLeft⟩, _, onRight⟩

theorem ConceptClass.hasLabel [Nonempty X] (C : ConceptClass X Y) : Nonempty Y :=
  have ⟨c, _⟩ := C.nonempty
  ⟨c ofNonempty⟩

theorem hasBT_iff [Nonempty X] : HasBT C T d ↔ ∃ xs, xs.length = T ∧ SetRank (· ∈ C) xs d := by
  have := C.hasLabel
  constructor
  · rintro ⟨⟨_, label⟩, ⟨sequence, rfl⟩, fits⟩
    exact ⟨(List.range T).map sequence, by simp, setRank_iff_fits.2 ⟨label, Tree.fits_iff.2 fits⟩⟩
  · rintro ⟨xs, rfl, rank⟩
    have listed : (List.range xs.length).map (xs.getD · ofNonempty) = xs := by
      apply List.ext_getElem <;> simp +contextual
    rw [← listed] at rank
    have ⟨_, fits⟩ := setRank_iff_fits.1 rank
    exact ⟨_, ⟨(xs.getD · ofNonempty), rfl⟩, Tree.fits_iff.1 fits⟩

/-! ## Littlestone trees -/

def SetDeep (V : Concepts X Y) : Nat → Prop
  | 0 => ∃ c, V c
  | d + 1 => ∃ x a b, a ≠ b ∧ SetDeep (V.giving x a) d ∧ SetDeep (V.giving x b) d

theorem SetDeep.member (deep : SetDeep V d) : ∃ c, V c := by
  induction d generalizing V with
  | zero => exact deep
  | succ d ih => exact have ⟨_, _, _, _, left, _⟩ := deep; (ih left).imp fun _ => And.left

theorem SetDeep.mono {k} (deep : SetDeep V d) (within : ∀ c, V c → W c) (shorter : k ≤ d) : SetDeep W k := by
  induction k generalizing V W d with
  | zero => exact deep.member.imp within
  | succ k ih =>
    obtain ⟨d, rfl⟩ : ∃ e, d = e + 1 := ⟨d - 1, by omega⟩
    have ⟨x, a, b, differ, left, right⟩ := deep
    have cells : ∀ {y} c, V.giving x y c → W.giving x y c := fun c h => ⟨within c h.1, h.2⟩
    exact ⟨x, a, b, differ, ih left cells (by omega), ih right cells (by omega)⟩

/-- A node that does not branch is passed by taking one child. -/
theorem Tree.Fits.deep (fits : tree.Fits V T d) : SetDeep V d := by
  induction T generalizing tree V d with
  | zero => exact have ⟨member, zero⟩ := fits_leaf.1 fits; zero ▸ member
  | succ T ih =>
    have below := fun turn => ih (fits_node.1 fits turn)
    by_cases same : tree.label [] false = tree.label [] true
    · exact (below false).mono (fun _ => And.left) (by simp [same])
    · rw [if_neg same] at below
      exact SetDeep.mono (d := d - 1 + 1) ⟨_, _, _, same, below false, below true⟩ (fun _ => id) (by omega)

theorem SetDeep.fits [Nonempty X] (deep : SetDeep V d) : ∃ tree : Tree X Y, tree.Fits V d d := by
  induction d generalizing V with
  | zero => exact have ⟨c, _⟩ := deep; ⟨⟨fun _ => ofNonempty, fun _ _ => c ofNonempty⟩, Tree.fits_leaf.2 ⟨deep, rfl⟩⟩
  | succ d ih =>
    have ⟨x, a, b, differ, onLeft, onRight⟩ := deep
    have ⟨left, leftFits⟩ := ih onLeft
    have ⟨right, rightFits⟩ := ih onRight
    let point : Word → X | [] => x | turn :: node => (cond turn right left).point node
    refine ⟨⟨point, joined (cond · b a) fun turn => (cond turn right left).label⟩, Tree.fits_node.2 ?_⟩
    simpa [point, joined, Tree.below, differ] using ⟨leftFits, rightFits⟩

theorem hasL_iff [Nonempty X] : HasL C d ↔ SetDeep (· ∈ C) d :=
  ⟨fun ⟨_, fits⟩ => (Tree.fits_iff.2 fits).deep, fun deep => deep.fits.imp fun _ => Tree.fits_iff.1⟩

/-- A tree of depth `d` needs 2^d concepts. -/
theorem SetDeep.count {F : List (X → Y)} (deep : SetDeep V d) (listed : ∀ c, V c → c ∈ F) : 2 ^ d ≤ F.length := by
  induction d generalizing V F with
  | zero => exact have ⟨c, member⟩ := deep; List.length_pos_of_mem (listed c member)
  | succ d ih =>
    have ⟨x, a, b, differ, left, right⟩ := deep
    have onLeft := ih (F := F.filter fun c => c x = a) left fun c h => by simp [listed c h.1, h.2]
    have onRight := ih (F := F.filter fun c => !decide (c x = a)) right
      fun c h => by simp [listed c h.1, h.2, differ.symm]
    have split := (List.filter_append_perm (fun c => c x = a) F).length_eq
    rw [List.length_append] at split
    omega

end Paper

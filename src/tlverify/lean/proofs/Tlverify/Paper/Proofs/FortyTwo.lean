import Tlverify.Paper.Proofs.Order

/-!
# N ≤ 1 and DS ≥ 3 need 42 concepts

Take a pseudo-cube on three points. Among the concepts that share a label at the first point, a walk
that changes the other two in turn cannot close in four steps, as N ≤ 1. So it meets six concepts,
and three labels at each of those points. From that, the first point has 1 + 3 · 2 = 7 labels.
-/

namespace Paper

variable {X Y : Type} {C : ConceptClass X Y} {F : List (X → Y)} {p q r : X}

/-- No four concepts make all four choices between two labels at `p` and two at `q`. -/
def NoSquare (F : List (X → Y)) : Prop :=
  ∀ p q, ∀ a ∈ F, ∀ b ∈ F, ∀ c ∈ F, ∀ d ∈ F, a p = b p → c p = d p → a q = c q → b q = d q → a p = c p ∨ a q = b q

theorem noSquare (small : N C ≤ 1) (within : ∀ c ∈ F, c ∈ C) : NoSquare F := by
  intro p q a hasA b hasB c hasC d hasD _ _ _ _
  refine Classical.byContradiction fun proper => ?_
  suffices HasN C 2 from absurd (show 2 ≤ 1 from sup_le_iff.1 small 2 this) (by decide)
  refine ⟨fun i => if i = 0 then p else q, fun i => if i = 0 then a p else a q, fun i => if i = 0 then d p else d q,
    by grind, fun subset => ?_⟩
  refine ⟨if subset 0 then (if subset 1 then a else b) else (if subset 1 then c else d), by grind, ?_⟩
  rw [Fin.forall_fin_two]
  grind

/-- Each concept has a neighbour that differs at `p`, and agrees at `q` and `r`. -/
def Moves (F : List (X → Y)) (p q r : X) : Prop :=
  ∀ c ∈ F, ∃ next ∈ F, next p ≠ c p ∧ next q = c q ∧ next r = c r

theorem Moves.swap (moves : Moves F p q r) : Moves F p r q :=
  fun c member => (moves c member).imp fun _ ⟨listed, differs, one, two⟩ => ⟨listed, differs, two, one⟩

/-- With the label of `c` at `p`, there are three labels at `q`. -/
theorem two_more_labels (free : NoSquare F) (atQ : Moves F q p r) (atR : Moves F r p q) {c} (member : c ∈ F) :
    ∃ a ∈ F, ∃ b ∈ F, a p = c p ∧ b p = c p ∧ a q ≠ c q ∧ b q ≠ c q ∧ a q ≠ b q := by
  have ⟨c₁, has₁, _⟩ := atQ c member
  have ⟨c₂, has₂, _⟩ := atR c₁ has₁
  have ⟨c₃, has₃, _⟩ := atQ c₂ has₂
  have := free q r c member c₃ has₃ c₁ has₁ c₂ has₂
  exact ⟨c₁, has₁, c₃, has₃, by grind⟩

theorem six_concepts (free : NoSquare F) (atQ : Moves F q p r) (atR : Moves F r p q) {c} (member : c ∈ F) :
    ∃ six : List (X → Y), six.length = 6 ∧ six.Nodup ∧ ∀ a ∈ six, a ∈ F ∧ a p = c p := by
  have ⟨c₁, has₁, _⟩ := atQ c member
  have ⟨c₂, has₂, _⟩ := atR c₁ has₁
  have ⟨c₃, has₃, _⟩ := atQ c₂ has₂
  have ⟨c₄, has₄, _⟩ := atR c₃ has₃
  have ⟨c₅, has₅, _⟩ := atQ c₄ has₄
  have := free q r c₁ has₁ c₂ has₂ c₄ has₄ c₃ has₃
  refine ⟨[c, c₁, c₂, c₃, c₄, c₅], rfl, ?_, by grind⟩
  simp only [List.Nodup, List.pairwise_cons, List.Pairwise.nil, List.forall_mem_cons]
  and_intros <;> grind

/-- The label of `c` at `p` goes with three labels at `q`, and each of those with two more at `p`. -/
theorem seven_labels (free : NoSquare F) (atP : Moves F p q r) (atQ : Moves F q p r) (atR : Moves F r p q)
    {c} (member : c ∈ F) :
    ∃ seven : List (X → Y), seven.length = 7 ∧ seven.Pairwise (fun a b => a p ≠ b p) ∧ ∀ a ∈ seven, a ∈ F := by
  have ⟨a, hasA, b, hasB, _⟩ := two_more_labels free atQ atR member
  have ⟨a₁, _, a₂, _, _⟩ := two_more_labels free atP atR.swap hasA
  have ⟨b₁, _, b₂, _, _⟩ := two_more_labels free atP atR.swap hasB
  have ⟨c₁, _, c₂, _, _⟩ := two_more_labels free atP atR.swap member
  have apart : ∀ {u v}, u ∈ F → v ∈ F → u p = v p → u q ≠ v q →
      ∀ u' ∈ F, ∀ v' ∈ F, u' q = u q → v' q = v q → u' p ≠ u p → u' p ≠ v' p :=
      fun {u v} hasU hasV _ _ u' hasU' v' hasV' => by
    have := free p q u hasU v hasV u' hasU' v' hasV'
    grind
  have ab := apart hasA hasB (by grind) (by grind)
  have ac := apart hasA member (by grind) (by grind)
  have bc := apart hasB member (by grind) (by grind)
  refine ⟨[a₁, a₂, b₁, b₂, c₁, c₂, c], rfl, ?_, by simp [*]⟩
  simp only [List.pairwise_cons, List.Pairwise.nil, List.forall_mem_cons]
  clear apart
  and_intros <;> grind

theorem six_for_each (free : NoSquare F) (atQ : Moves F q p r) (atR : Moves F r p q) {chosen : List (X → Y)}
    (apart : chosen.Pairwise fun a b => a p ≠ b p) (within : ∀ c ∈ chosen, c ∈ F) :
    ∃ many : List (X → Y), many.length = 6 * chosen.length ∧ many.Nodup ∧
      ∀ a ∈ many, a ∈ F ∧ ∃ c ∈ chosen, a p = c p := by
  induction apart with
  | nil => exact ⟨[], rfl, .nil, nofun⟩
  | cons differs _ ih =>
    have ⟨member, rest⟩ := List.forall_mem_cons.1 within
    have ⟨six, _, distinct, each⟩ := six_concepts free atQ atR member
    have ⟨many, _, others, old⟩ := ih rest
    exact ⟨six ++ many, by grind, List.nodup_append.2 ⟨distinct, others, by grind⟩, by grind⟩

theorem forty_two_needed (small : N C ≤ 1) (large : 3 ≤ DS C) :
    ∃ concepts : List (X → Y), concepts.length = 42 ∧ concepts.Nodup ∧ ∀ c ∈ concepts, c ∈ C := by
  have ⟨c, member⟩ := C.nonempty
  have zero : HasDS C 0 := ⟨Fin.elim0, [c], nofun, List.forall_mem_singleton.2 member, fun _ _ i => i.elim0⟩
  have ⟨d, three, x, F, nonempty, within, neighbours⟩ := exists_of_le_sup (k := 3) zero large
  have moves : ∀ i j k : Fin d, j ≠ i → k ≠ i → Moves F (x i) (x j) (x k) := fun i j k _ _ c member =>
    (neighbours c member i).imp fun next ⟨listed, differs⟩ => by
      have := differs i; have := differs j; have := differs k
      grind
  have free := noSquare small within
  have atP := moves ⟨0, by omega⟩ ⟨1, by omega⟩ ⟨2, three⟩ (by simp) (by simp)
  have atQ := moves ⟨1, by omega⟩ ⟨0, by omega⟩ ⟨2, three⟩ (by simp) (by simp)
  have atR := moves ⟨2, three⟩ ⟨0, by omega⟩ ⟨1, by omega⟩ (by simp) (by simp)
  have ⟨seven, length, apart, listed⟩ := seven_labels free atP atQ atR (F.head_mem nonempty)
  have ⟨many, count, distinct, each⟩ := six_for_each free atQ atR apart listed
  exact ⟨many, by omega, distinct, fun c h => within c (each c h).1⟩

end Paper

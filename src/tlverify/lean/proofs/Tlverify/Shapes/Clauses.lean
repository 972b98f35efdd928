import Tlverify.Shapes.Grounds

/-!
# The clauses that a witness makes true

Each variable of the formula means something about a witness, and each clause comes with the
reason why it is then true. So nothing depends on how the formula was made.
-/

namespace Shapes

inductive Atom
  /-- The shape's point `i` is `x`. -/
  | point (i x : Nat)
  /-- Label `j` is `y`, and its point is `x`. -/
  | label (j x y : Nat)
  /-- The concept in this row meets the demand. -/
  | meets (d : Demand) (row : Nat)
  deriving DecidableEq

inductive Meaning
  | atom (a : Atom)
  /-- At least so many of these atoms have these truth values. -/
  | atLeast (count : Nat) (literals : List (Atom × Bool))
  deriving DecidableEq

abbrev Clause := List (Meaning × Bool)

inductive Reason
  /-- It holds however these two choices are made. The points are numbered first, then the labels. -/
  | choices (u v : Nat)
  /-- It holds whichever labels the concept of its first literal gives. -/
  | concept
  /-- It says that what a counter counts is in one half of its list or in the other. -/
  | halves
  /-- It holds since the cell has as many concepts as these conditions need. -/
  | need (d : Demand) (conditions : Nat)

variable {n : Nat} {C : Class (Fin n)} {G : Grounds}

def conceptIn (C : Class (Fin n)) (row : Nat) : Fin n → Label :=
  C.getD row fun _ => 0

noncomputable def Tidy.atom (R : Tidy C G) : Atom → Bool
  | .point i x => (R.w.point i).val == x
  | .label j x y =>
    (R.w.point (entry G.outline.owners j)).val == x && R.w.label (slotOf G.outline.owners j) == y
  | .meets d row => R.w.inCell G.outline.owners d (conceptIn C row)

noncomputable def Tidy.count (R : Tidy C G) (literals : List (Atom × Bool)) : Nat :=
  literals.countP fun literal => R.atom literal.1 == literal.2

noncomputable def Tidy.truth (R : Tidy C G) : Meaning → Bool
  | .atom a => R.atom a
  | .atLeast count literals => count ≤ R.count literals

def Tidy.Breaks (R : Tidy C G) (clause : Clause) : Prop :=
  ∀ literal ∈ clause, R.truth literal.1 ≠ literal.2

/-! ## Counters -/

/-- The most of these literals that can be true if the clause is false. -/
def most (clause : Clause) (literals : List (Atom × Bool)) : Nat :=
  let bounds := clause.filterMap fun
    | (.atLeast count counted, true) => if counted = literals then some (count - 1) else none
    | _ => none
  bounds.foldr min (literals.countP fun (a, value) => (.atom a, value) ∉ clause)

theorem Tidy.Breaks.count_le {R : Tidy C G} {clause} (broken : R.Breaks clause) (literals) :
    R.count literals ≤ most clause literals := by
  have le_all {k first} {bounds : List Nat} (h : k ≤ first) (all : ∀ b ∈ bounds, k ≤ b) :
      k ≤ bounds.foldr min first := by
    induction bounds <;> simp_all [Nat.le_min]
  refine le_all (List.countP_mono_left fun literal _ holds => ?_) fun bound found => ?_
  · exact decide_eq_true fun listed => broken _ listed (beq_iff_eq.1 holds)
  · have ⟨literal, listed, gives⟩ := List.mem_filterMap.1 found
    split at gives
    · obtain ⟨rfl, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 gives
      exact Nat.le_sub_one_of_lt (by simpa [truth] using broken _ listed)
    · cases gives

def byHalves : Clause → Bool
  | clause@((.atLeast count literals, false) :: _) =>
    let half := literals.length / 2
    most clause (literals.take half) + most clause (literals.drop half) < count
  | _ => false

theorem Tidy.Breaks.not_halves {R : Tidy C G} {clause} (broken : R.Breaks clause) :
    ¬ byHalves clause := by
  unfold byHalves
  split
  case h_2 => nofun
  next count literals _ =>
  have enough : count ≤ R.count literals := by simpa [truth] using broken _ (.head _)
  have left := broken.count_le (literals.take (literals.length / 2))
  have right := broken.count_le (literals.drop (literals.length / 2))
  rw [Tidy.count, ← List.take_append_drop (literals.length / 2) literals,
    List.countP_append] at enough
  simp only [Tidy.count, decide_eq_true_eq] at left right ⊢
  omega

def cellLiterals (C : Class (Fin n)) (d : Demand) : List (Atom × Bool) :=
  (List.range C.length).map fun row => (.meets d row, true)

theorem Tidy.need_le (R : Tidy C G) (d conditions) :
    need G.demands d conditions ≤ R.count (cellLiterals C d) := by
  have rows : (List.range C.length).map (conceptIn C) = C :=
    List.ext_getElem (by simp) fun row _ small => by simp [conceptIn, small]
  have same := congrArg (List.countP (R.w.inCell G.outline.owners d)) rows
  refine Nat.le_trans (Witness.need_le R.met d conditions) (Nat.le_of_eq (same.symm.trans ?_))
  simp [count, cellLiterals, Function.comp_def, atom]

/-! ## One concept -/

/-- What the concept in this row meets if the literal is false. -/
def metIfFalse (row : Nat) : Meaning × Bool → Demand
  | (.atom (.meets d other), value) =>
    if other ≠ row then .nothing
    else if value = false then d
    else if d = .single d.gives.log2 true then .single d.gives.log2 false
    else .nothing
  | _ => .nothing

theorem Tidy.meets_if_false (R : Tidy C G) (row) {literal} (wrong : R.truth literal.1 ≠ literal.2) :
    (metIfFalse row literal).MetBy (R.w.Gives G.outline.owners (conceptIn C row)) := by
  fun_cases metIfFalse row literal <;> try exact Demand.nothing_met
  next same => simp_all [truth, atom, Witness.inCell_iff]
  next d other value same isTrue single =>
    rw [single] at wrong
    simp_all [truth, atom, Witness.inCell, Demand.single_met, -single]

def firstRow : Clause → Nat
  | (.atom (.meets _ row), _) :: _ => row
  | _ => 0

def byConcept (row : Nat) (clause : Clause) : Bool :=
  let known := clause.foldr (fun literal => (metIfFalse row literal).union) .nothing
  known.clashes known || clause.any fun
    | (.atom (.meets d other), true) => other == row && known.implies d
    | _ => false

theorem Tidy.Breaks.not_concept {R : Tidy C G} {clause} (broken : R.Breaks clause) (row) :
    ¬ byConcept row clause := by
  have known : (clause.foldr (fun literal => (metIfFalse row literal).union) .nothing).MetBy
      (R.w.Gives G.outline.owners (conceptIn C row)) :=
    List.foldrRecOn (motive := (Demand.MetBy · _)) clause _ Demand.nothing_met fun _ met _ listed =>
      Demand.union_met.2 ⟨R.meets_if_false row (broken _ listed), met⟩
  simp only [byConcept, Bool.or_eq_true, List.any_eq_true]
  rintro (clash | ⟨literal, listed, implied⟩)
  · exact Demand.not_both clash known known
  · split at implied
    · simp only [Bool.and_eq_true, beq_iff_eq] at implied
      exact broken _ listed (Witness.inCell_iff.2 (implied.1 ▸ known.weaken implied.2))
    · cases implied

/-! ## Two choices -/

def Grounds.choice (G : Grounds) (u : Nat) : Choice :=
  if u < G.outline.size then .point u else .label (slotOf G.outline.owners (u - G.outline.size))

def Choice.owner : Choice → Nat
  | point i => i
  | label slot => slot.1

/-- One way to make a choice. In that of a point, the label plays no part. -/
structure Way (n : Nat) where
  choice : Choice
  point : Fin n
  label : Label
  number : Nat

def Witness.way {shape} (w : Witness C shape) (choice : Choice) : Way n :=
  let label := match choice with | .point _ => 0 | .label slot => w.label slot
  ⟨choice, w.point choice.owner, label, w.number choice⟩

/-- A label with no value must be given by as many concepts as these conditions need. -/
def Grounds.ways (G : Grounds) (C : Class (Fin n)) (conditions : Nat) : Choice → Option (List (Way n))
  | .point i => (G.outline.points n).map fun x => Way.mk (.point i) x 0 x
  | .label slot =>
    let way x y : Way n := ⟨.label slot, x, y, code C x y⟩
    let least := need G.demands (.single slot.2 true) conditions
    match valueOf G.shape slot with
    | some y => (G.outline.points n).map (way · y)
    | none =>
      if 0 < least ∧ slot = slotOf G.outline.owners slot.2 then
        (G.outline.points n).flatMap fun x =>
          ((labelsOf C x).filter fun y => least ≤ C.countP (· x == y)).map (way x)
      else none

theorem Tidy.way_listed (R : Tidy C G) {conditions choice ways}
    (small : choice.owner < G.outline.size)
    (listed : G.ways C conditions choice = some ways) : R.w.way choice ∈ ways := by
  have tried := R.within _ small
  cases choice with
  | point i => cases listed; exact List.mem_map.2 ⟨_, tried, rfl⟩
  | label slot =>
    simp only [Grounds.ways] at listed
    split at listed
    next y value => cases listed; exact List.mem_map.2 ⟨_, tried, R.w.has_value value ▸ rfl⟩
    obtain ⟨⟨positive, owned⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 listed
    have enough : need G.demands (.single slot.2 true) conditions ≤
        C.countP (· (R.w.point slot.1) == R.w.label slot) := by
      refine Nat.le_trans (Witness.need_le R.met ..) (List.countP_mono_left fun c _ meets => ?_)
      rw [owned]
      exact beq_iff_eq.2 ((Demand.single_met.1 (Witness.inCell_iff.1 meets)).2 rfl)
    have ⟨c, inClass, gives⟩ := List.countP_pos_iff.1 (Nat.lt_of_lt_of_le positive enough)
    have occurs := beq_iff_eq.1 gives ▸ mem_labelsOf inClass (R.w.point slot.1)
    exact List.mem_flatMap.2
      ⟨_, tried, List.mem_map.2 ⟨_, List.mem_filter.2 ⟨occurs, decide_eq_true enough⟩, rfl⟩⟩

/-- The truth value of an atom, if this one choice settles it. -/
def Way.settles (way : Way n) (C : Class (Fin n)) (owners : Nat) : Atom → Option Bool
  | .point i x => if i = way.choice.owner then some (way.point.val == x) else none
  | .label j x y =>
    if way.choice.same (.label (slotOf owners j))
    then some (way.point.val == x && way.label == y) else none
  | .meets d row =>
    if way.choice.same (.label (slotOf owners d.gives.log2)) ∧ d = .single d.gives.log2 true
    then some (conceptIn C row way.point == way.label) else none

theorem Tidy.settled (R : Tidy C G) {choice a value}
    (settles : (R.w.way choice).settles C G.outline.owners a = some value) : R.atom a = value := by
  cases a <;> obtain ⟨about, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 settles
  case point => exact about ▸ rfl
  case label => cases Choice.same_iff.1 about; rfl
  case meets d row =>
    cases Choice.same_iff.1 about.1
    rw [atom, Bool.eq_iff_iff, Witness.inCell_iff, beq_iff_eq]
    exact (iff_of_eq (congrArg (Demand.MetBy · _) about.2)).trans
      (Demand.single_met.trans (by simp; rfl))

def Way.satisfies (way : Way n) (C : Class (Fin n)) (owners : Nat) (clause : Clause) : Bool :=
  clause.any fun
    | (.atom a, value) => way.settles C owners a == some value
    | (.atLeast count literals, value) =>
      value && count ≤ literals.countP fun (a, value) => way.settles C owners a == some value

theorem Tidy.Breaks.not_satisfied {R : Tidy C G} {clause} (broken : R.Breaks clause) (choice) :
    ¬ (R.w.way choice).satisfies C G.outline.owners clause := by
  intro satisfied
  obtain ⟨⟨meaning, value⟩, listed, holds⟩ := List.any_eq_true.1 satisfied
  refine broken _ listed ?_
  cases meaning with
  | atom a => exact R.settled (beq_iff_eq.1 holds)
  | atLeast count literals =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at holds
    refine holds.1 ▸ decide_eq_true
      (Nat.le_trans holds.2 (List.countP_mono_left fun _ _ settles => ?_))
    exact beq_iff_eq.2 (R.settled (beq_iff_eq.1 settles))

/-- No tidy witness makes both choices in these ways. -/
def Way.excludes (G : Grounds) (a b : Way n) : Bool :=
  a.choice.owner == b.choice.owner && a.point != b.point ||
  b.number < a.number && G.order.puts a.choice b.choice ||
  match a.choice, b.choice with
  | .label first, .label second => a.label == b.label && mustDiffer G.shape first second
  | _, _ => false

theorem Tidy.not_excluded (R : Tidy C G) (a b) : ¬ (R.w.way a).excludes G (R.w.way b) := by
  simp only [Way.excludes, Witness.way, Bool.or_eq_true, Bool.and_eq_true, beq_iff_eq, bne_iff_ne]
  rintro ((⟨same, apart⟩ | ⟨later, puts⟩) | equal)
  · exact apart (congrArg _ same)
  · exact Nat.not_le.2 (of_decide_eq_true later) (R.keeps a b puts)
  · cases a <;> cases b <;> simp at equal
    exact R.w.labels_differ equal.2 equal.1

/-- The ways of each choice, worked out once. `givers` has a hint for each choice. -/
def Grounds.allWays (G : Grounds) (C : Class (Fin n)) (givers : Array Nat) :
    Array (Option (List (Way n))) :=
  givers.mapIdx fun u conditions =>
    if (G.choice u).owner < G.outline.size then G.ways C conditions (G.choice u) else none

theorem Tidy.some_way (R : Tidy C G) {givers u ways}
    (listed : (G.allWays C givers)[u]? = some (some ways)) :
    R.w.way (G.choice u) ∈ ways := by
  rw [Grounds.allWays, Array.getElem?_mapIdx] at listed
  have ⟨_, _, listed⟩ := Option.map_eq_some_iff.1 listed
  have ⟨small, listed⟩ := Option.ite_none_right_eq_some.1 listed
  exact R.way_listed small listed

def Reason.shows (G : Grounds) (C : Class (Fin n)) (allWays : Array (Option (List (Way n))))
    (clause : Clause) : Reason → Bool
  | halves => byHalves clause
  | concept => byConcept (firstRow clause) clause
  | need d conditions => most clause (cellLiterals C d) < Shapes.need G.demands d conditions
  | choices u v =>
    match allWays[u]?, allWays[v]? with
    | some (some first), some (some second) =>
      first.all fun a => a.satisfies C G.outline.owners clause ||
        second.all fun b => b.excludes G a || b.satisfies C G.outline.owners clause
    | _, _ => false

theorem Tidy.not_broken (R : Tidy C G) {reason : Reason} {givers clause}
    (shown : reason.shows G C (G.allWays C givers) clause) : ¬ R.Breaks clause := by
  intro broken
  cases reason with
  | halves => exact broken.not_halves shown
  | concept => exact broken.not_concept _ shown
  | need d conditions =>
    exact Nat.not_le.2 (of_decide_eq_true shown) (Nat.le_trans (R.need_le ..) (broken.count_le _))
  | choices u v =>
    simp only [Reason.shows] at shown
    split at shown
    case h_2 => cases shown
    next first second isFirst isSecond =>
    simp only [List.all_eq_true, Bool.or_eq_true] at shown
    have shown := (shown _ (R.some_way isFirst)).resolve_left (broken.not_satisfied _)
    exact (shown _ (R.some_way isSecond)).elim (R.not_excluded _ _) (broken.not_satisfied _)

end Shapes

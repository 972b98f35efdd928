import Tlverify.Shapes.Grounds
import Tlverify.Shapes.Search

/-!
# A valid plan loses no witness

A plan is checked once, by following it with a description of each entry in place of its value.
-/

namespace Shapes

inductive Item
  | number (choice : Choice)
  | cell (demand : Demand)

/-- What a state holds: the shape's point and label that were chosen last, and the stack. -/
structure Scope where
  point : Option Nat
  label : Option Nat
  items : List Item

def Grounds.isGiven (G : Grounds) (j : Nat) : Bool :=
  (unionOver Demand.gives G.demands).testBit j

def Scope.withLabel (S : Scope) (G : Grounds) (j : Nat) : Option Scope :=
  if S.point = some (entry G.outline.owners j)
  then some ⟨S.point, j, .number (.label (slotOf G.outline.owners j)) :: S.items⟩ else none

/-- The scope after a move, if the move is sound. -/
def Scope.after (S : Scope) (G : Grounds) : Move → Option Scope
  | .point i => if i < G.outline.size then some ⟨i, none, .number (.point i) :: S.items⟩ else none
  | .label j => if G.isGiven j then S.withLabel G j else none
  | .value j y =>
    if valueOf G.shape (slotOf G.outline.owners j) = some y then S.withLabel G j else none
  | .narrow source gives least conditions =>
    match S.items[source]?, S.label with
    | some (.cell d), some j => (d.union (.single j gives)).force fun d =>
      if least ≤ need G.demands d conditions then some ⟨S.point, j, .cell d :: S.items⟩ else none
    | _, _ => none
  | .differ first second =>
    match S.items[first]?, S.items[second]? with
    | some (.number (.label a)), some (.number (.label b)) =>
      if a = slotOf G.outline.owners a.2 ∧ b.1 = a.1 ∧ G.isGiven a.2 ∧ mustDiffer G.shape a b
      then some S else none
    | _, _ => none
  | .ordered first second =>
    match S.items[first]?, S.items[second]? with
    | some (.number a), some (.number b) => if G.order.puts a b then some S else none
    | _, _ => none

def Plan.valid (G : Grounds) : Plan → Scope → Bool
  | done, _ => true
  | move m next, S => (S.after G m).any (next.valid G)
  | both first second, S => first.valid G S && second.valid G S
  | keep positions next, S =>
    positions.all (Nat.blt · S.items.length) &&
    next.valid G ⟨none, none, positions.map (S.items.getD · (.cell .nothing))⟩

theorem Board.read_push {B : Board} (full : B.full = 2 ^ B.width - 1) (top stack) :
    B.read (B.push top stack) 0 = top % 2 ^ B.width ∧
    ∀ i, B.read (B.push top stack) (i + 1) = B.read stack i := by
  have drop {high low bits} (small : low < 2 ^ bits) : (high <<< bits + low) >>> bits = high := by
    rw [Nat.shiftLeft_eq, Nat.shiftRight_eq_div_pow, Nat.mul_comm, Nat.mul_add_div (by omega),
      Nat.div_eq_of_lt small, Nat.add_zero]
  have pushed : B.push top stack >>> 32 = stack <<< B.width + top % 2 ^ B.width := by
    rw [← Nat.and_two_pow_sub_one_eq_mod, ← full]
    exact drop (Nat.lt_trans (Nat.mod_lt _ (by decide)) (by decide))
  have reads (s i) : B.read s i = s >>> (32 + (32 + B.width) * i) % 2 ^ B.width := by
    rw [← Nat.and_two_pow_sub_one_eq_mod, ← full]; rfl
  refine ⟨by simp [reads, pushed, Nat.shiftLeft_eq], fun i => ?_⟩
  have shift : (32 + B.width) * (i + 1) = B.width + (32 + (32 + B.width) * i) := by
    rw [Nat.mul_succ]; omega
  rw [reads, reads, shift, Nat.shiftRight_add, Nat.shiftRight_add, pushed,
    drop (Nat.mod_lt _ (Nat.two_pow_pos _))]

theorem members_narrowed {X : Type} (w p) (C : Class X) (cell gives) :
    Bits.members w C (narrowed cell (Bits.mask w p C) gives) =
      (Bits.members w C cell).filter (p · == gives) := by
  cases gives
  case true => simpa [narrowed] using Bits.members_and_mask w p C cell
  show Bits.members w C (cell ^^^ (cell &&& Bits.mask w p C)) = _
  induction C generalizing cell with
  | nil => rfl
  | cons c C ih =>
    simp only [Bits.members, Nat.xor_div_two_pow, Nat.and_div_two_pow, Nat.xor_mod_two_eq_one,
      Nat.and_mod_two_eq_one, Bits.mask_cons, ih]
    cases h : p c <;> by_cases odd : cell % 2 = 1 <;> simp [h, odd]

theorem length_eraseDups (labels : List Label) : labels.eraseDups.length ≤ labels.length := by
  induction h : labels.length using Nat.strongRecOn generalizing labels with | _ k ih
  cases labels with
  | nil => simp
  | cons y rest =>
    have shorter := List.length_filter_le (fun b => !b == y) rest
    have := ih _ (by simp at h; omega) (rest.filter fun b => !b == y) rfl
    simp only [List.eraseDups_cons, List.length_cons] at h ⊢
    omega

variable {n : Nat} {C : Class (Fin n)} {G : Grounds}

def Grounds.board (G : Grounds) (C : Class (Fin n)) : Board :=
  boardOf (digitBits C) C G.shape (G.outline.points n)

def Tidy.Means (R : Tidy C G) (value : Nat) : Item → Prop
  | .number choice => value = R.w.number choice
  | .cell d => Bits.members (digitBits C) C value = C.filter (R.w.inCell G.outline.owners d)

def Tidy.Holds (R : Tidy C G) (items : List Item) (stack : Nat) : Prop :=
  ∀ i item, items[i]? = some item → R.Means ((G.board C).read stack i) item

/-- The state is the one that the witness's own choices lead to. -/
structure Tidy.Follows (R : Tidy C G) (S : Scope) (s : State) : Prop where
  place : ∀ i, S.point = some i →
    s.place = placeOf (digitBits C) C (G.shape.values.map (·.2)).eraseDups (R.w.point i)
  giving : ∀ j, S.label = some j → s.giving = (offer (digitBits C) C
    (R.w.point (entry G.outline.owners j)) (R.w.label (slotOf G.outline.owners j))).giving
  stack : R.Holds S.items s.stack

theorem Tidy.Holds.push {R : Tidy C G} {items stack top item} (holds : R.Holds items stack)
    (means : R.Means top item) (small : top < 2 ^ (G.board C).width) :
    R.Holds (item :: items) ((G.board C).push top stack) := by
  have ⟨first, later⟩ := Board.read_push (B := G.board C) rfl top stack
  rintro (_ | i) other isOther
  · rw [first, Nat.mod_eq_of_lt small]; exact Option.some.inj isOther ▸ means
  · rw [later]; exact holds i other isOther

theorem Grounds.fits {top} (small : top ≤ (G.board C).all + n + C.length) :
    top < 2 ^ (G.board C).width :=
  Nat.lt_of_le_of_lt small Nat.lt_log2_self

theorem Grounds.read_fits {stack i} : (G.board C).read stack i < 2 ^ (G.board C).width :=
  Nat.and_lt_two_pow _ (Nat.sub_one_lt (Nat.ne_of_gt (Nat.two_pow_pos _)))

theorem Tidy.Holds.gather {R : Tidy C G} {items stack} (holds : R.Holds items stack)
    {positions : List Nat} (inRange : ∀ i ∈ positions, i < items.length) :
    R.Holds (positions.map (items.getD · (.cell .nothing))) ((G.board C).gather stack positions) := by
  induction positions with
  | nil => nofun
  | cons i rest ih =>
    have ⟨here, others⟩ := List.forall_mem_cons.1 inRange
    exact (ih others).push (holds i _ (by simp [here])) Grounds.read_fits

theorem Tidy.Follows.label {R : Tidy C G} {S T s j} (follows : R.Follows S s)
    (after : S.withLabel G j = some T) :
    let x := R.w.point (entry G.outline.owners j)
    let o := offer (digitBits C) C x (R.w.label (slotOf G.outline.owners j))
    s.place = placeOf (digitBits C) C (G.shape.values.map (·.2)).eraseDups x ∧
    R.Follows T ⟨s.place, o.giving, (G.board C).push o.code s.stack⟩ := by
  intro x o
  obtain ⟨here, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 after
  have : o.code ≤ C.length := Nat.le_trans List.idxOf_le_length
    (Nat.le_trans (length_eraseDups _) (Nat.le_of_eq (List.length_map _)))
  exact ⟨follows.place _ here, follows.place, by rintro _ ⟨⟩; rfl,
    follows.stack.push rfl (Grounds.fits (by omega))⟩

theorem Tidy.means_narrowed {R : Tidy C G} {cell d} (means : R.Means cell (.cell d)) (j gives) :
    R.Means (narrowed cell (offer (digitBits C) C (R.w.point (entry G.outline.owners j))
      (R.w.label (slotOf G.outline.owners j))).giving gives) (.cell (d.union (.single j gives))) := by
  unfold Means at means ⊢
  simp only [offer, members_narrowed, means, List.filter_filter]
  refine List.filter_congr fun c _ => Bool.eq_iff_iff.2 ?_
  rw [Bool.and_eq_true, Witness.inCell_iff, Witness.inCell_iff, Demand.union_met, Demand.single_met,
    beq_iff_eq, Bool.eq_iff_iff, Nat.beq_eq]
  exact and_comm

theorem Tidy.Follows.narrow {R : Tidy C G} {S T s next source gives least hint}
    (follows : R.Follows S s)
    (after : S.after G (.narrow source gives least hint) = some T)
    (accepts : ∀ t, R.Follows T t → next t = true) :
    (Move.narrow source gives least hint).leadsTo (G.board C) next s := by
  simp only [Scope.after, Demand.force_eq] at after
  split at after
  case h_2 => cases after
  next d j isCell isLabel =>
  obtain ⟨enough, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 after
  have means := follows.giving j isLabel ▸ R.means_narrowed (follows.stack _ _ isCell) j gives
  simp only [Move.leadsTo, force_eq, Bool.and_eq_true, Nat.ble_eq]
  refine ⟨?_, accepts _ ⟨follows.place, isLabel ▸ follows.giving, follows.stack.push means ?_⟩⟩
  · have size := Nat.le_trans enough (Witness.need_le R.met ..)
    rwa [List.countP_eq_length_filter, ← means,
      Bits.length_members (digitBits C) Nat.lt_log2_self] at size
  · have part := Nat.lt_of_le_of_lt (Nat.and_le_left (m := s.giving))
      (Grounds.read_fits (G := G) (C := C) (stack := s.stack) (i := source))
    cases gives
    · exact Nat.xor_lt_two_pow Grounds.read_fits part
    · exact part

theorem Tidy.Follows.differ {R : Tidy C G} {S T s first second} (follows : R.Follows S s)
    (after : S.after G (.differ first second) = some T) :
    T = S ∧ (G.board C).read s.stack first ≠ (G.board C).read s.stack second := by
  simp only [Scope.after] at after
  split at after
  case h_2 => cases after
  next a b isA isB =>
  obtain ⟨⟨owned, samePoint, given, listed⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 after
  rw [follows.stack _ _ isA, follows.stack _ _ isB, Witness.number, Witness.number, samePoint]
  have occurs : R.w.label a ∈ labelsOf C (R.w.point a.1) := by
    rw [owned]; exact Witness.label_occurs R.met given
  exact ⟨rfl, fun same => R.w.labels_differ listed (eq_of_code_eq occurs same)⟩

theorem Tidy.Follows.move {R : Tidy C G} {S T s next m} (follows : R.Follows S s)
    (after : S.after G m = some T) (accepts : ∀ t, R.Follows T t → next t = true) :
    m.leadsTo (G.board C) next s := by
  cases m with
  | narrow => exact follows.narrow after accepts
  | point i =>
    obtain ⟨small, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 after
    simp only [Move.leadsTo, force_eq, List.any_eq_true]
    refine ⟨_, List.mem_map_of_mem (R.within i small), accepts _ ⟨by rintro _ ⟨⟩; rfl, nofun, ?_⟩⟩
    exact follows.stack.push rfl (Grounds.fits (by simp only [placeOf]; omega))
  | label j =>
    have ⟨given, after⟩ := Option.ite_none_right_eq_some.1 after
    have ⟨place, follows⟩ := follows.label after
    simp only [Move.leadsTo, force_eq, List.any_eq_true]
    exact ⟨_, place ▸ List.mem_map_of_mem (Witness.label_occurs R.met given), accepts _ follows⟩
  | value j y =>
    have ⟨value, after⟩ := Option.ite_none_right_eq_some.1 after
    have ⟨place, follows⟩ := follows.label after
    have listed : y ∈ (G.shape.values.map (·.2)).eraseDups := by
      obtain ⟨pair, found, rfl⟩ := Option.map_eq_some_iff.1 value
      exact List.mem_eraseDups.2 (List.mem_map_of_mem (List.mem_of_find?_eq_some found))
    rw [R.w.has_value value] at follows
    simp only [Move.leadsTo, force_eq, List.any_eq_true, Bool.and_eq_true]
    exact ⟨_, place ▸ List.mem_map_of_mem listed, Nat.beq_refl y, accepts _ follows⟩
  | differ first second =>
    obtain ⟨rfl, unequal⟩ := follows.differ after
    simp only [Move.leadsTo, accepts s follows, Bool.and_true, Bool.not_eq_true', ← Bool.not_eq_true]
    exact fun same => unequal (Nat.eq_of_beq_eq_true same)
  | ordered first second =>
    simp only [Scope.after] at after
    split at after
    case h_2 => cases after
    next a b isA isB =>
    obtain ⟨puts, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 after
    simp only [Move.leadsTo, accepts s follows, Bool.and_true, Nat.ble_eq]
    rw [follows.stack _ _ isA, follows.stack _ _ isB]
    exact R.keeps a b puts

theorem Tidy.Follows.succeeds {R : Tidy C G} {plan : Plan} {S s} (follows : R.Follows S s)
    (valid : plan.valid G S) : plan.succeeds (G.board C) s := by
  induction plan generalizing S s with
  | done => rfl
  | move m next ih =>
    have ⟨T, after, valid⟩ := (Option.any_eq_true _ _).1 valid
    exact follows.move after fun t follows => ih follows valid
  | both first second ihFirst ihSecond =>
    simp only [Plan.valid, Plan.succeeds, Bool.and_eq_true] at valid ⊢
    exact ⟨ihFirst follows valid.1, ihSecond follows valid.2⟩
  | keep positions next ih =>
    simp only [Plan.valid, Bool.and_eq_true, List.all_eq_true, Nat.blt_eq] at valid
    rw [Plan.succeeds, force_eq]
    exact ih ⟨by simp, by simp, follows.stack.gather valid.1⟩ valid.2

def Scope.start : Scope := ⟨none, none, [.cell .nothing]⟩

theorem Tidy.follows_start (R : Tidy C G) : R.Follows .start (G.board C).start := by
  have everyone : R.Means (G.board C).all (.cell .nothing) := (Bits.members_all _ C).trans
    (List.filter_eq_self.2 fun _ _ => Witness.inCell_iff.2 Demand.nothing_met).symm
  have empty : R.Holds [] 0 := by simp [Holds]
  exact ⟨nofun, nofun, empty.push everyone (Grounds.fits (by omega))⟩

theorem absent_by_search {shape} (o : Outline) (order : Order) (plan : Plan)
    (valid : withGrounds C shape o order (plan.valid · .start))
    (fails : found C shape (o.points n) plan = false) : ¬ Occurs C shape := by
  intro occurs
  have ⟨_, ⟨R⟩, valid⟩ := withGrounds_sound valid occurs
  rw [found, force_eq, forceBoard_eq] at fails
  exact Bool.false_ne_true (fails.symm.trans (R.follows_start.succeeds valid))

end Shapes

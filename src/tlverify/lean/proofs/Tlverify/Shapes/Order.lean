import Tlverify.Shapes.Witness

/-!
# The order that the automorphisms of a shape allow

A witness gives each choice a number. Take the one whose list of numbers is least. An automorphism
turns it into another, which cannot be smaller at the first choice that is moved.
-/

namespace Shapes

variable {n : Nat} {C : Class (Fin n)} {shape : Shape}

inductive Choice
  | point (i : Nat)
  | label (slot : Slot)

def Choice.same : Choice → Choice → Bool
  | point i, point k => Nat.beq i k
  | label a, label b => sameSlot a b
  | _, _ => false

theorem Choice.same_iff {a b : Choice} : a.same b ↔ a = b := by
  cases a <;> cases b <;> simp [same, sameSlot_iff]

def Witness.number (w : Witness C shape) : Choice → Nat
  | .point i => w.point i
  | .label slot => code C (w.point slot.1) (w.label slot)

/-- The images of the points and of the labels, and the first choice that moves, with its image. -/
structure Automorphism where
  points : Nat
  labels : Nat
  first : Choice
  second : Choice

def Automorphism.slot (σ : Automorphism) (slot : Slot) : Slot :=
  (entry σ.points slot.1, entry σ.labels slot.2)

def Automorphism.choice (σ : Automorphism) : Choice → Choice
  | .point i => .point (entry σ.points i)
  | .label slot => .label (σ.slot slot)

def Automorphism.fixes (σ : Automorphism) (slot : Slot) : Bool :=
  sameSlot (σ.slot slot) slot

def Automorphism.mapsInto (σ : Automorphism) (slots images : List Slot) : Bool :=
  slots.all fun slot => images.any (sameSlot (σ.slot slot))

/-- It need not be a permutation. What it leaves in place is not searched for, to save time. -/
def Automorphism.keeps (σ : Automorphism) (shape : Shape) : Bool :=
  shape.values.all (fun pair => valueOf shape (σ.slot pair.1) == some pair.2) &&
  shape.differ.all (fun pair =>
    σ.fixes pair.1 && σ.fixes pair.2 || mustDiffer shape (σ.slot pair.1) (σ.slot pair.2)) &&
  shape.conditions.all fun condition => (condition :: shape.conditions).any fun image =>
    σ.mapsInto condition.gives image.gives && σ.mapsInto condition.avoids image.avoids

theorem Witness.compose (w : Witness C shape) {σ : Automorphism} (keeps : σ.keeps shape) :
    ∃ moved : Witness C shape, (∀ i, moved.point i = w.point (entry σ.points i)) ∧
      ∀ choice, moved.number choice = w.number (σ.choice choice) := by
  simp only [Automorphism.keeps, Automorphism.mapsInto, Automorphism.fixes, Bool.and_eq_true,
    Bool.or_eq_true, List.all_eq_true, List.any_eq_true, beq_iff_eq, sameSlot_iff,
    exists_eq_right'] at keeps
  have ⟨⟨values, differ⟩, conditions⟩ := keeps
  refine ⟨⟨fun i => w.point (entry σ.points i), fun slot => w.label (σ.slot slot), ?_, ?_, ?_⟩,
    fun _ => rfl, fun choice => by cases choice <;> rfl⟩
  · exact fun pair listed => w.has_value (values pair listed)
  · intro pair listed
    rcases differ pair listed with ⟨first, second⟩ | moved
    · simpa only [first, second] using w.differ pair listed
    · exact w.labels_differ moved
  · intro condition listed
    have ⟨image, found, intoGives, intoAvoids⟩ := conditions condition listed
    have ⟨c, inClass, gives, avoids⟩ := w.met image ((List.mem_cons.1 found).elim (· ▸ listed) id)
    exact ⟨c, inClass, fun slot h => gives _ (intoGives slot h),
      fun slot h => avoids _ (intoAvoids slot h)⟩

theorem least_exists {α : Type} (number : α → Nat) {P : α → Prop} {a} (has : P a) :
    ∃ least, P least ∧ ∀ b, P b → number least ≤ number b := by
  induction h : number a using Nat.strongRecOn generalizing a with | _ k ih
  by_cases smaller : ∃ b, P b ∧ number b < k
  · exact smaller.elim fun b hb => ih _ hb.2 hb.1 rfl
  · exact ⟨a, has, fun b hb => h ▸ Nat.le_of_not_lt fun less => smaller ⟨b, hb, less⟩⟩

/-- The first list of numbers is no later than the second, as in a dictionary. -/
def NoLater (first second : Choice → Nat) : List Choice → Prop
  | [] => True
  | u :: rest => first u ≤ second u ∧ (second u = first u → NoLater first second rest)

theorem earliest_exists (choices) {P : Witness C shape → Prop} {w} (has : P w) :
    ∃ earliest, P earliest ∧ ∀ other, P other → NoLater earliest.number other.number choices := by
  induction choices generalizing P w with
  | nil => exact ⟨w, has, fun _ _ => trivial⟩
  | cons u rest ih =>
    have ⟨least, hasLeast, isLeast⟩ := least_exists (·.number u) has
    have ⟨earliest, ⟨has, tied⟩, spec⟩ :=
      @ih (fun w => P w ∧ w.number u = least.number u) least ⟨hasLeast, rfl⟩
    exact ⟨earliest, has, fun other h =>
      ⟨tied ▸ isLeast other h, fun equal => spec other ⟨h, equal.trans tied⟩⟩⟩

def Automorphism.startsRight (σ : Automorphism) : List Choice → Bool
  | [] => false
  | u :: rest =>
    cond ((σ.choice u).same u) (σ.startsRight rest) (u.same σ.first && (σ.choice u).same σ.second)

theorem Automorphism.first_le {σ : Automorphism} {number choices} (starts : σ.startsRight choices)
    (noLater : NoLater number (fun u => number (σ.choice u)) choices) :
    number σ.first ≤ number σ.second := by
  induction choices with
  | nil => cases starts
  | cons u rest ih =>
    simp only [startsRight, Bool.cond_eq_ite] at starts
    split at starts
    next fixed => exact ih starts (noLater.2 (congrArg number (Choice.same_iff.1 fixed)))
    next =>
      simp only [Bool.and_eq_true, Choice.same_iff] at starts
      exact starts.2 ▸ starts.1 ▸ noLater.1

structure Order where
  choices : List Choice
  automorphisms : List Automorphism

def Order.valid (order : Order) (shape : Shape) (size : Nat) : Bool :=
  order.automorphisms.all fun σ =>
    σ.keeps shape && σ.startsRight order.choices &&
    (List.range size).all fun i => Nat.blt (entry σ.points i) size

/-- Whether the number of `a` may be taken to be at most that of `b`. -/
def Order.puts (order : Order) (a b : Choice) : Bool :=
  order.automorphisms.any fun σ => σ.first.same a && σ.second.same b

def Witness.Keeps (w : Witness C shape) (order : Order) : Prop :=
  ∀ a b, order.puts a b → w.number a ≤ w.number b

theorem Order.witness_keeps {order : Order} {size points} (valid : order.valid shape size)
    {w : Witness C shape} (within : w.Within size points) :
    ∃ w : Witness C shape, w.Within size points ∧ w.Keeps order := by
  have ⟨w, within, earliest⟩ := earliest_exists order.choices (P := (·.Within size points)) within
  refine ⟨w, within, fun a b puts => ?_⟩
  simp only [Order.puts, List.any_eq_true, Bool.and_eq_true, Choice.same_iff] at puts
  obtain ⟨σ, listed, rfl, rfl⟩ := puts
  simp only [Order.valid, List.all_eq_true, Bool.and_eq_true, List.mem_range, Nat.blt_eq] at valid
  have ⟨⟨keeps, starts⟩, inRange⟩ := valid σ listed
  have ⟨moved, point, number⟩ := w.compose keeps
  have noLater := earliest moved fun i small => point i ▸ within _ (inRange i small)
  exact σ.first_le starts (funext number ▸ noLater)

end Shapes

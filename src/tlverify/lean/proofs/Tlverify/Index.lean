import Tlverify.Bits
import Tlverify.Cells
import Tlverify.Force

/-! # The table as every search reads it -/

variable {X : Type}

/-- For one point, the set of the concepts that give each label. -/
abbrev Column := List Nat

structure Index where
  all : Nat
  modulus : Nat
  columns : List Column

def Index.count (I : Index) (s : Nat) : Nat :=
  Nat.mod (Nat.land s I.all) I.modulus

/-- Whether the set has at least `need` concepts. -/
def Index.holds (I : Index) (need s : Nat) : Bool :=
  Nat.ble need (I.count s)

/-- What the numbers of an index mean. The searches rely on nothing else. -/
structure Index.Meaning (I : Index) (C : Class X) where
  members : Nat → Class X
  mask : X → Label → Nat
  members_all : members I.all = C
  subset : ∀ s, members s ⊆ C
  narrow : ∀ s x y, members (Nat.land s (mask x y)) = giving (members s) x y
  and_subset : ∀ s t, members (Nat.land s t) ⊆ members t
  subset_or : ∀ s t, members s ⊆ members (Nat.lor s t)
  holds : ∀ need s, I.holds need s ↔ need ≤ (members s).length
  column : ∀ x, ∃ column ∈ I.columns, ∀ c ∈ C, mask x (c x) ∈ column

/-- Every other point is constant. -/
def Spans (C : Class X) (points : List X) : Prop :=
  ∀ x, x ∈ points ∨ ∀ c ∈ C, ∀ c' ∈ C, c x = c' x

theorem every_point {n} {C : Class (Fin n)} : Spans C (List.finRange n) :=
  fun x => .inl (List.mem_finRange x)

def labelsAt (C : Class X) (x : X) : List Label :=
  (C.map (· x)).eraseDups

def columnsOf (w : Nat) (C : Class X) (points : List X) : List Column :=
  points.map fun x => (labelsAt C x).map fun y => Bits.mask w (fun c => c x == y) C

def digitWidth (C : Class X) : Nat :=
  (C.length + 1).log2

/-- Runs a check on the index. Twins share a column, and the constant points have `[all]`. -/
def withIndex (C : Class X) (points : List X) (check : Index → Bool) : Bool :=
  force (digitWidth C) fun w =>
  force (Bits.mask w (fun _ => true) C) fun all =>
  force (2 ^ (w + 1) - 1) fun modulus =>
  forceAll (forceAll force) (columnsOf w C points) fun columns =>
  forceAll (forceAll force) (columns ++ [[all]]).eraseDups fun columns =>
  check ⟨all, modulus, columns⟩

theorem Bits.mask_congr {w} {C : Class X} {p q} (h : ∀ c ∈ C, p c = q c) : mask w p C = mask w q C := by
  induction C <;> simp_all [mask]

theorem column_exists {C : Class X} {points} (spans : Spans C points) (w x) :
    ∃ column ∈ (columnsOf w C points ++ [[Bits.mask w (fun _ => true) C]]).eraseDups,
      ∀ c ∈ C, Bits.mask w (fun c' => c' x == c x) C ∈ column := by
  simp only [List.mem_eraseDups]
  rcases spans x with listed | constant
  · refine ⟨_, List.mem_append_left _ (List.mem_map_of_mem listed), fun c hc => ?_⟩
    exact List.mem_map.2 ⟨c x, List.mem_eraseDups.2 (List.mem_map_of_mem hc), rfl⟩
  · refine ⟨_, List.mem_append_right _ (.head _), fun c hc => List.mem_singleton.2 ?_⟩
    exact Bits.mask_congr fun c' hc' => by simp [constant c' hc' c hc]

theorem withIndex_sound {C : Class X} {points check} (spans : Spans C points)
    (passed : withIndex C points check) : ∃ (I : Index) (_ : I.Meaning C), check I := by
  simp only [withIndex, force_eq, forceAll_eq (forceAll_eq force_eq)] at passed
  refine ⟨_, ?_, passed⟩
  let w := digitWidth C
  exact {
    members := Bits.members w C
    mask := fun x y => Bits.mask w (fun c => c x == y) C
    members_all := Bits.members_all w C
    subset := fun s => (Bits.members_sublist w C s).subset
    narrow := fun s _ _ => Bits.members_and_mask w _ C s
    and_subset := Bits.members_and w C
    subset_or := Bits.members_or w C
    holds := fun need s => by
      rw [Bits.length_members w Nat.lt_log2_self]
      exact Nat.ble_eq.to_iff
    column := column_exists spans w }

/-- A label that occurs has a mask of its own in its point's column. -/
theorem Index.Meaning.two_masks {I : Index} {C : Class X} (M : I.Meaning C) {x a b s t} {column : Column}
    (covers : ∀ c ∈ C, M.mask x (c x) ∈ column) (differ : a ≠ b)
    (ha : giving (M.members s) x a ≠ []) (hb : giving (M.members t) x b ≠ []) :
    M.mask x a ∈ column ∧ M.mask x b ∈ column ∧ M.mask x a ≠ M.mask x b := by
  have ⟨c, hc⟩ := List.exists_mem_of_ne_nil _ ha
  have ⟨c', hc'⟩ := List.exists_mem_of_ne_nil _ hb
  have ⟨inS, isA⟩ := mem_giving.1 hc
  have ⟨inT, isB⟩ := mem_giving.1 hc'
  refine ⟨isA ▸ covers c (M.subset s inS), isB ▸ covers c' (M.subset t inT), fun same => ?_⟩
  rw [← M.narrow, same, M.narrow] at hc
  exact differ (isA.symm.trans (mem_giving.1 hc).2)

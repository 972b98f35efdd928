import Tlverify.Shapes.Demands

/-! # Conditions of which every two clash need as many concepts -/

namespace Shapes

variable {X α β : Type} {C : Class X} {shape : Shape}

/-- Some of the items, of which every two are related. -/
def clique (related : α → α → Bool) : List α → List α
  | [] => []
  | a :: rest =>
    let kept := clique related rest
    cond (kept.all (related a)) (a :: kept) kept

theorem clique_spec (related : α → α → Bool) (items : List α) :
    clique related items ⊆ items ∧ (clique related items).Pairwise (related · ·) := by
  induction items with
  | nil => exact ⟨List.nil_subset _, .nil⟩
  | cons a rest ih =>
    simp only [clique, Bool.cond_eq_ite]
    split
    next fits => exact ⟨List.cons_subset_cons a ih.1, .cons (List.all_eq_true.1 fits) ih.2⟩
    next => exact ⟨List.subset_cons_of_subset a ih.1, ih.2⟩

theorem pigeonhole {items : List α} {holes : List β} (Fits : α → β → Prop)
    (placed : ∀ a ∈ items, ∃ b ∈ holes, Fits a b)
    (apart : items.Pairwise fun a a' => ∀ b, Fits a b → ¬ Fits a' b) :
    items.length ≤ holes.length := by
  induction apart generalizing holes with
  | nil => exact Nat.zero_le _
  | @cons a rest alone _ ih =>
    have ⟨b, isHole, fits⟩ := placed a (.head _)
    obtain ⟨before, after, rfl⟩ := List.append_of_mem isHole
    have := @ih (before ++ after) fun a' later => by
      have ⟨b', isHole', fits'⟩ := placed a' (.tail _ later)
      have other : b' ≠ b := fun same => alone a' later b fits (same ▸ fits')
      exact ⟨b', by simpa [other] using isHole', fits'⟩
    simp only [List.length_append, List.length_cons] at this ⊢
    omega

theorem clique_le {related : α → α → Bool} {items : List α} {holes : List β} (Fits : α → β → Prop)
    (placed : ∀ a ∈ items, ∃ b ∈ holes, Fits a b)
    (apart : ∀ a a', related a a' → ∀ b, Fits a b → ¬ Fits a' b) :
    (clique related items).length ≤ holes.length :=
  have ⟨subset, pairwise⟩ := clique_spec related items
  pigeonhole Fits (fun a member => placed a (subset member)) (pairwise.imp (apart _ _))

/-- The items whose positions are bits of the set. -/
def selected : List α → Nat → List α
  | [], _ => []
  | a :: rest, set =>
    match set with
    | 0 => []
    | less + 1 =>
      let others := selected rest (Nat.div (Nat.succ less) 2)
      cond (Nat.beq (Nat.mod less 2) 0) (a :: others) others

theorem selected_subset (items : List α) (set) : selected items set ⊆ items := by
  induction items generalizing set with
  | nil => exact List.nil_subset _
  | cons a rest ih =>
    cases set with
    | zero => exact List.nil_subset _
    | succ less =>
      simp only [selected, Bool.cond_eq_ite]
      split
      · exact List.cons_subset_cons a (ih _)
      · exact List.subset_cons_of_subset a (ih _)

/-- So many concepts must meet `d`. `hint` selects the conditions that show it. -/
def need (demands : List Demand) (d : Demand) (hint : Nat) : Nat :=
  (clique Demand.clashes ((selected demands hint).filter (·.implies d))).length

open Classical in
/-- Whether a concept is in the *cell* of a demand. -/
noncomputable def Witness.inCell (w : Witness C shape) (owners : Nat) (d : Demand)
    (c : X → Label) : Bool :=
  d.MetBy (w.Gives owners c)

theorem Witness.inCell_iff {w : Witness C shape} {owners d c} :
    w.inCell owners d c ↔ d.MetBy (w.Gives owners c) := by
  simp [inCell]

theorem Witness.need_le {w : Witness C shape} {owners demands} (met : w.MeetsAll owners demands)
    (d hint) : need demands d hint ≤ C.countP (w.inCell owners d) := by
  rw [List.countP_eq_length_filter]
  refine clique_le (fun e c => e.MetBy (w.Gives owners c)) (fun e kept => ?_)
    fun _ _ clash _ => Demand.not_both clash
  have ⟨chosen, implied⟩ := List.mem_filter.1 kept
  have ⟨c, inClass, meets⟩ := met e (selected_subset _ _ chosen)
  exact ⟨c, List.mem_filter.2 ⟨inClass, inCell_iff.2 (meets.weaken implied)⟩, meets⟩

theorem Witness.label_occurs {w : Witness C shape} {owners demands j}
    (met : w.MeetsAll owners demands)
    (given : (unionOver Demand.gives demands).testBit j) :
    w.label (slotOf owners j) ∈ labelsOf C (w.point (entry owners j)) :=
  have ⟨d, listed, gives⟩ := testBit_unionOver.1 given
  have ⟨_, inClass, meets⟩ := met d listed
  (meets j).1 gives ▸ mem_labelsOf inClass _

end Shapes

import Tlverify.Forms.Several
import Tlverify.Index

/-! # Whether several labels of a point pass a test -/

def atLeast (test : Nat → Bool) : (need : Nat) → Column → Bool
  | need, [] => Nat.beq need 0
  | 0, _ :: _ => true
  | need + 1, m :: rest => cond (test m) (atLeast test need rest) (atLeast test (need + 1) rest)

theorem atLeast_iff {test need} {column : Column} : atLeast test need column ↔ need ≤ column.countP test := by
  induction column generalizing need with
  | nil => simp [atLeast]
  | cons m rest ih => cases need <;> cases h : test m <;> simp [atLeast, h, ih]

/-- A label that occurs has a mask of its own in its point's column. -/
theorem Several.masks {X : Type} {C : Class X} {I : Index} (M : I.Meaning C) {ways x s} {test : Nat → Bool}
    {column : Column} (covers : ∀ c ∈ C, M.mask x (c x) ∈ column)
    (several : Several ways fun y => M.members (Nat.land s (M.mask x y)) ≠ [] ∧ test (M.mask x y)) :
    ways ≤ column.countP test := by
  obtain ⟨labels, -, distinct, rfl, each⟩ := several
  have occurs := fun y hy => M.narrow .. ▸ (each y hy).1
  rw [List.countP_eq_length_filter, ← labels.length_map (M.mask x)]
  refine List.Nodup.length_le_of_subset (List.pairwise_map.2 ?_) (List.forall_mem_map.2 fun y hy => ?_)
  · exact distinct.imp_of_mem fun ha hb differ => (M.two_masks covers differ (occurs _ ha) (occurs _ hb)).2.2
  · have ⟨c, hc⟩ := List.exists_mem_of_ne_nil _ (occurs y hy)
    obtain ⟨member, rfl⟩ := mem_giving.1 hc
    exact List.mem_filter.2 ⟨covers c (M.subset s member), (each _ hy).2⟩

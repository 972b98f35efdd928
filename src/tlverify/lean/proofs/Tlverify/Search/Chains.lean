import Tlverify.Forms.Chain
import Tlverify.Index
import Tlverify.Largest

/-!
# The search for NT

It builds a chain from its first point. A label stays open for `g` only while every concept that
has left the chain has a candidate that gives it.
-/

namespace Chains

structure Offer where
  column : Column
  openLabels : Column

def stillOpen (I : Index) (leaving : Nat) (offers : List Offer) : List Offer :=
  (offers.map fun offer => { offer with openLabels := offer.openLabels.filter fun g => I.holds 1 (Nat.land leaving g) })
    |>.filter fun offer => !offer.openLabels.isEmpty

def mayGrow (I : Index) : (points s : Nat) → List Offer → Bool
  | 0, _, _ => true
  | r + 1, s, offers => offers.any fun offer => offer.openLabels.any fun g =>
    force (Nat.land s g) fun leaving =>
    let later := stillOpen I leaving offers
    I.holds 1 leaving && offer.column.any fun f => force (Nat.land s f) fun staying =>
      !Nat.beq f g && I.holds (r + 1) staying && mayGrow I r staying later

theorem mayGrow_of {X : Type} {C past : Class X} {I : Index} (M : I.Meaning C) {r d s offers}
    (chain : Chain past (M.members s) d) (enough : r ≤ d)
    (offered : ∀ x, ∀ c ∈ C, (∀ p ∈ past, p x = c x) → ∃ offer ∈ offers,
      (∀ c ∈ C, M.mask x (c x) ∈ Offer.column offer) ∧ M.mask x (c x) ∈ offer.openLabels) :
    mayGrow I r s offers := by
  induction r generalizing past d s offers with
  | zero => rfl
  | succ r ih =>
    obtain ⟨d, rfl⟩ : ∃ e, d = e + 1 := ⟨d - 1, by omega⟩
    have ⟨x, f, c, member, differ, agrees, rest⟩ := chain
    have ⟨offer, listed, covers, isOpen⟩ := offered x c (M.subset s member) agrees
    have leaves : c ∈ giving (M.members s) x (c x) := mem_giving.2 ⟨member, rfl⟩
    have count := rest.count
    have masks := M.two_masks covers differ (List.ne_nil_of_length_pos (by omega : 0 < (giving (M.members s) x f).length))
      (List.ne_nil_of_mem leaves)
    simp only [mayGrow, force_eq, List.any_eq_true, Bool.and_eq_true, M.holds, Bool.not_eq_true', ← Bool.not_eq_true,
      Nat.beq_eq]
    refine ⟨offer, listed, _, isOpen, M.narrow .. ▸ List.length_pos_of_mem leaves, _, masks.1,
      ⟨masks.2.2, by rw [M.narrow]; omega⟩, ih (M.narrow .. ▸ rest) (by omega) fun z c' inC agree => ?_⟩
    have ⟨same, earlier⟩ := List.forall_mem_cons.1 agree
    have ⟨next, listed, covers, isOpen⟩ := offered z c' inC earlier
    have stays : I.holds 1 (Nat.land (Nat.land s (M.mask x (c x))) (M.mask z (c' z))) := by
      rw [M.holds, M.narrow, M.narrow]
      exact List.length_pos_of_mem (mem_giving.2 ⟨leaves, same⟩)
    refine ⟨_, List.mem_filter.2 ⟨List.mem_map_of_mem listed, ?_⟩, covers, List.mem_filter.2 ⟨isOpen, stays⟩⟩
    rw [Bool.not_eq_true', List.isEmpty_eq_false_iff_exists_mem]
    exact ⟨_, List.mem_filter.2 ⟨isOpen, stays⟩⟩

end Chains

theorem NT_by_search {X : Type} {C : Class X} {points k} (spans : Spans C points)
    (passed : withIndex C points fun I => !Chains.mayGrow I (k + 1) I.all (I.columns.map fun c => ⟨c, c⟩)) :
    AtMost (HasNT C) k := by
  have ⟨I, M, refuted⟩ := withIndex_sound spans passed
  refine .of_none fun d larger has => ?_
  rw [Chains.mayGrow_of M (M.members_all.symm ▸ has.chain) larger] at refuted
  · contradiction
  intro x c inC _
  have ⟨column, listed, covers⟩ := M.column x
  exact ⟨_, List.mem_map_of_mem listed, covers, covers c inC⟩

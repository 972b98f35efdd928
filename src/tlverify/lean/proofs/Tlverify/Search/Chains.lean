import Tlverify.Forms.Chain
import Tlverify.Index
import Tlverify.Largest

/-!
# The search for NT

It builds a chain from its first point, and keeps the candidates for each concept that has left it.
A label stays open for `g` only while each of those concepts has a candidate that gives it.
-/

namespace Chains

structure Offer where
  column : Column
  openLabels : Column

def stillOpen (I : Index) (cells : List Nat) (offers : List Offer) : List Offer :=
  let isOpen (g : Nat) := cells.all fun cell => I.holds 1 (Nat.land cell g)
  (offers.map fun offer => ⟨offer.column, offer.openLabels.filter isOpen⟩).filter (!·.openLabels.isEmpty)

/-- `s` follows `f`, and `cells` holds the candidates for the concepts that have left. -/
def mayGrow (I : Index) : (points s : Nat) → (cells : List Nat) → List Offer → Bool
  | 0, _, _, _ => true
  | r + 1, s, cells, offers =>
    let offers := stillOpen I (s :: cells) offers
    offers.any fun offer => offer.openLabels.any fun g => offer.column.any fun f =>
      force (Nat.land s f) fun staying =>
      !Nat.beq f g && I.holds (r + 1) staying && mayGrow I r staying ((s :: cells).map (Nat.land · g)) offers

variable {X : Type} {C past : Class X} {I : Index} (M : I.Meaning C)

/-- Each label on which the concepts of `past` agree is open. -/
def Offered (past : Class X) (offers : List Offer) : Prop :=
  ∀ x, ∀ c ∈ C, (∀ p ∈ past, p x = c x) →
    ∃ offer ∈ offers, (∀ c ∈ C, M.mask x (c x) ∈ offer.column) ∧ M.mask x (c x) ∈ offer.openLabels

def Held (past : Class X) (cells : List Nat) : Prop :=
  ∀ cell ∈ cells, ∃ p ∈ past, p ∈ M.members cell

theorem Held.narrow {cells x y} (held : Held M past cells) (agree : ∀ p ∈ past, p x = y) :
    Held M past (cells.map (Nat.land · (M.mask x y))) :=
  List.forall_mem_map.2 fun cell listed =>
    have ⟨p, inPast, member⟩ := held cell listed
    ⟨p, inPast, M.narrow .. ▸ mem_giving.2 ⟨member, agree p inPast⟩⟩

theorem Offered.stillOpen {cells offers c} (offered : Offered M past offers) (held : Held M (c :: past) cells) :
    Offered M (c :: past) (stillOpen I cells offers) := fun x other inC agree => by
  have ⟨offer, listed, covers, wasOpen⟩ := offered x other inC fun p hp => agree p (.tail _ hp)
  have stays : cells.all fun cell => I.holds 1 (Nat.land cell (M.mask x (other x))) :=
    List.all_eq_true.2 fun cell h =>
      have ⟨_, _, member⟩ := held.narrow M agree _ (List.mem_map_of_mem h)
      (M.holds _ _).2 (List.length_pos_of_mem member)
  refine ⟨_, List.mem_filter.2 ⟨List.mem_map_of_mem listed, ?_⟩, covers, List.mem_filter.2 ⟨wasOpen, stays⟩⟩
  rw [Bool.not_eq_true', List.isEmpty_eq_false_iff_exists_mem]
  exact ⟨_, List.mem_filter.2 ⟨wasOpen, stays⟩⟩

theorem mayGrow_of {r d s cells offers} (chain : Chain past (M.members s) d) (enough : r ≤ d)
    (held : Held M past cells) (offered : Offered M past offers) : mayGrow I r s cells offers := by
  induction r generalizing past d s cells offers with
  | zero => rfl
  | succ r ih =>
    obtain ⟨d, rfl⟩ : ∃ e, d = e + 1 := ⟨d - 1, by omega⟩
    have ⟨x, f, c, member, differ, agreed, rest⟩ := chain
    have agree : ∀ p ∈ c :: past, p x = c x := List.forall_mem_cons.2 ⟨rfl, agreed⟩
    have held : Held M (c :: past) (s :: cells) := List.forall_mem_cons.2
      ⟨⟨c, .head _, member⟩, fun cell h => have ⟨p, hp, inCell⟩ := held cell h; ⟨p, .tail _ hp, inCell⟩⟩
    have offered := offered.stillOpen M held
    have ⟨offer, listed, covers, isOpen⟩ := offered x c (M.subset s member) agree
    have count := rest.count
    have masks := M.two_masks (s := s) covers differ (List.ne_nil_of_length_pos (by omega))
      (List.ne_nil_of_mem (mem_giving.2 ⟨member, rfl⟩))
    simp only [mayGrow, force_eq, List.any_eq_true, Bool.and_eq_true, M.holds, Bool.not_eq_true',
      ← Bool.not_eq_true, Nat.beq_eq]
    exact ⟨offer, listed, _, isOpen, _, masks.1, ⟨masks.2.2, by rw [M.narrow]; omega⟩,
      ih (M.narrow .. ▸ rest) (by omega) (held.narrow M agree) offered⟩

end Chains

theorem NT_by_search {X : Type} {C : Class X} {points k} (spans : Spans C points)
    (passed : withIndex C points fun I => !Chains.mayGrow I (k + 1) I.all [] (I.columns.map fun c => ⟨c, c⟩)) :
    AtMost (HasNT C) k := by
  have ⟨I, M, refuted⟩ := withIndex_sound spans passed
  refine .of_none fun d larger has => ?_
  rw [Chains.mayGrow_of M (M.members_all.symm ▸ has.chain) larger (List.forall_mem_nil _)] at refuted
  · contradiction
  intro x c inC _
  have ⟨column, listed, covers⟩ := M.column x
  exact ⟨_, List.mem_map_of_mem listed, covers, covers c inC⟩

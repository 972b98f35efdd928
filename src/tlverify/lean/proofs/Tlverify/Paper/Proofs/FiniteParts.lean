import Tlverify.Paper.Proofs.Dimensions
import Tlverify.Relations.DS_D
import Tlverify.Relations.DS_G
import Tlverify.Relations.NT_B

/-!
# From finite classes to all classes

A witness uses finitely many concepts. Number their labels, and they are a class to which the
relations for finite classes apply. The witness that comes out is then read back.
-/

namespace Paper

open Classical

variable {X Y : Type} {C : ConceptClass X Y} {V : Class X} {decode : X → Label → Y} {d : Nat}

/-- `V` is a finite subclass of `C` with numbers for labels. `decode x` gives the labels back. -/
structure IsPart (V : Class X) (C : Concepts X Y) (decode : X → Label → Y) : Prop where
  within : ∀ v ∈ V, C fun x => decode x (v x)
  injective : ∀ v ∈ V, ∀ w ∈ V, ∀ x, decode x (v x) = decode x (w x) → v x = w x

/-- The number of a label at `x` is the place of the first concept that gives it. -/
noncomputable def code (F : List (X → Y)) (x : X) (y : Y) : Label := (F.map (· x)).idxOf y

noncomputable def numbered (F : List (X → Y)) : Class X := F.map fun c x => code F x (c x)

theorem decode_code {F : List (X → Y)} {c} (member : c ∈ F) (x other) :
    (F.map (· x)).getD (code F x (c x)) other = c x := by
  have listed := List.idxOf_lt_length_of_mem (List.mem_map_of_mem (f := (· x)) member)
  rw [code, List.getD_eq_getElem?_getD, List.getElem?_eq_getElem listed, Option.getD_some, List.getElem_idxOf]

theorem code_eq_iff {F : List (X → Y)} {c c' x} (member : c ∈ F) (member' : c' ∈ F) :
    code F x (c x) = code F x (c' x) ↔ c x = c' x :=
  ⟨fun same => by rw [← decode_code member x (c x), same, decode_code member'], congrArg _⟩

theorem numbered_isPart {F : List (X → Y)} (within : ∀ c ∈ F, c ∈ C) :
    ∃ decode, IsPart (numbered F) (· ∈ C) decode := by
  have ⟨other, _⟩ := C.nonempty
  refine ⟨fun x number => (F.map (· x)).getD number (other x), ?_, ?_⟩ <;> simp only [numbered, List.forall_mem_map]
  · exact fun c member => by simpa only [decode_code member] using within c member
  · exact fun c member c' member' x same => congrArg _ (by rwa [decode_code member, decode_code member'] at same)

/-! ## A witness lies in a finite part -/

theorem finitely_many {I : Type} {P : I → (X → Y) → Prop} (cases : List I) (each : ∀ i ∈ cases, ∃ c ∈ C, P i c) :
    ∃ F : List (X → Y), (∀ c ∈ F, c ∈ C) ∧ ∀ i ∈ cases, ∃ c ∈ F, P i c := by
  induction cases with
  | nil => exact ⟨[], nofun, nofun⟩
  | cons i cases ih =>
    have ⟨⟨c, member, holds⟩, rest⟩ := List.forall_mem_cons.1 each
    have ⟨F, within, others⟩ := ih rest
    exact ⟨c :: F, by grind, by grind⟩

theorem HasDS.part (has : HasDS C d) : ∃ V decode, IsPart V (· ∈ C) decode ∧ _root_.HasDS V d := by
  have ⟨x, F, nonempty, within, neighbours⟩ := has
  have ⟨decode, part⟩ := numbered_isPart within
  refine ⟨_, decode, part, x, numbered F, mt List.map_eq_nil_iff.1 nonempty, List.Subset.refl _, ?_⟩
  refine List.forall_mem_map.2 fun c member i => ?_
  have ⟨other, listed, differs⟩ := neighbours c member i
  exact ⟨_, List.mem_map_of_mem listed, fun j => (not_congr (code_eq_iff listed member)).trans (differs j)⟩

theorem HasNT.part (has : HasNT C d) : ∃ V decode, IsPart V (· ∈ C) decode ∧ _root_.HasNT V d := by
  have ⟨x, f, g, differ, steps⟩ := has
  have ⟨F, within, listed⟩ := finitely_many (List.range (d + 1)) fun k h => steps k (by grind)
  have ⟨decode, part⟩ := numbered_isPart within
  refine ⟨_, decode, part, x, fun i => code F (x i) (f i), fun i => code F (x i) (g i), fun i => ?_, fun k h => ?_⟩
  · have ⟨last, hasLast, allF⟩ := listed d (by grind)
    have ⟨first, hasFirst, allG⟩ := listed 0 (by grind)
    have apart := code_eq_iff (x := x i) hasLast hasFirst
    rw [allF, allG, if_pos i.isLt, if_neg (Nat.not_lt_zero _)] at apart
    exact mt apart.1 (differ i)
  · have ⟨c, member, agrees⟩ := listed k (by grind)
    exact ⟨_, List.mem_map_of_mem member, fun i => by simp only [agrees]; split <;> rfl⟩

/-! ## A witness of a finite part is one of the class -/

theorem IsPart.hasG (part : IsPart V (· ∈ C) decode) (has : _root_.HasG V d) : HasG C d := by
  have ⟨x, f, all⟩ := has
  have ⟨centre, inV, isF⟩ := all fun _ => true
  refine ⟨x, fun i => decode (x i) (centre (x i)), fun subset => ?_⟩
  have ⟨c, member, agrees⟩ := all subset
  refine ⟨_, part.within c member, fun i => ?_⟩
  rw [← agrees, ← (isF i).2 rfl]
  exact ⟨part.injective c member centre inV _, congrArg _⟩

theorem IsPart.rank {W : Concepts X Y} {pass xs} (part : IsPart V W decode) (rank : Rank 2 pass V xs d) :
    SetRank W xs d := by
  induction xs generalizing V W d with
  | nil => exact have ⟨v, member⟩ := List.exists_mem_of_ne_nil _ rank.1; ⟨⟨_, part.within v member⟩, rank.2⟩
  | cons x xs ih =>
    have cell : ∀ y, IsPart (giving V x y) (W.giving x (decode x y)) decode := fun y =>
      ⟨fun v h => ⟨part.within v (giving_subset h), congrArg _ (mem_giving.1 h).2⟩,
       fun v hv w hw => part.injective v (giving_subset hv) w (giving_subset hw)⟩
    rcases rank with ⟨_, y, below⟩ | several
    · exact .inl ⟨_, ih (cell y) below⟩
    · have ⟨a, b, differ, left, right⟩ := several.pair
      have ⟨v, hv⟩ := List.exists_mem_of_ne_nil _ left.ne_nil
      have ⟨w, hw⟩ := List.exists_mem_of_ne_nil _ right.ne_nil
      obtain ⟨hasV, rfl⟩ := mem_giving.1 hv
      obtain ⟨hasW, rfl⟩ := mem_giving.1 hw
      exact .inr ⟨_, _, mt (part.injective v hasV w hasW x) differ, ih (cell _) left, ih (cell _) right⟩

/-! ## The inequalities of Propositions 2, 3 and 5 -/

theorem DS_le_G : DS C ≤ G C :=
  sup_mono fun has => have ⟨_, _, part, finite⟩ := has.part; part.hasG (_root_.DS_le_G finite)

variable [Nonempty X]

theorem DS_le_D : DS C ≤ D C :=
  sup_mono fun has =>
    have ⟨_, _, part, finite⟩ := has.part
    have ⟨xs, length, rank⟩ := hasD_iff.1 (_root_.DS_le_D finite)
    hasBT_iff.2 ⟨xs, length, part.rank rank⟩

theorem log_NT_le_B {k : Nat} (below : k ≤ NT C) : (k + 1).log2 ≤ B C := by
  have ⟨c, member⟩ := C.nonempty
  have zero : HasNT C 0 := ⟨Fin.elim0, Fin.elim0, Fin.elim0, (·.elim0), fun _ _ => ⟨c, member, (·.elim0)⟩⟩
  have ⟨d, larger, has⟩ := exists_of_le_sup zero below
  have ⟨_, _, part, finite⟩ := has.part
  have ⟨xs, rank⟩ := hasB_iff.1 (NT_le_B finite)
  have power := Nat.log2_self_le (Nat.succ_ne_zero k)
  exact le_B_iff.2 ⟨xs, (part.rank rank).fewer ((Nat.le_log2 (Nat.succ_ne_zero d)).2 (Nat.le_trans power (by omega)))⟩

end Paper

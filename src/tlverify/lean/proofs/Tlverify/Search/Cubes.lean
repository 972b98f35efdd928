import Tlverify.Forms.Cube
import Tlverify.Index
import Tlverify.Largest
import Tlverify.Search.Tails

/-!
# The search for N, which also serves VC and G

It chooses the points in the order of the table. With `r` points to come after it, each label of a
point must be given by 2^r concepts of every cell; one that is not is dropped for the whole branch.
-/

namespace Cubes

def anyPair (test : Nat → Nat → Bool) : List Nat → Bool
  | [] => false
  | a :: rest => rest.any (test a) || anyPair test rest

def hasTwo : Column → Bool
  | _ :: _ :: _ => true
  | _ => false

def usable (I : Index) (need : Nat) (cells : List Nat) (columns : List Column) : List Column :=
  (columns.map fun column => column.filter fun m => cells.all fun s => I.holds need (Nat.land s m)).filter hasTwo

def mayGrow (I : Index) : (points : Nat) → (cells : List Nat) → List Column → Bool
  | 0, _, _ => true
  | r + 1, cells, columns =>
    (usable I (2 ^ r) cells columns) |> anyTail fun column later =>
      column |> anyPair fun f g => mayGrow I r (cells.flatMap fun s => [Nat.land s f, Nat.land s g]) later

theorem anyPair_of {test : Nat → Nat → Bool} {list a b} (members : a ∈ list ∧ b ∈ list ∧ a ≠ b)
    (ab : test a b) (ba : test b a) : anyPair test list := by
  induction list with
  | nil => simp at members
  | cons first rest ih => simp only [anyPair, Bool.or_eq_true, List.any_eq_true]; grind

theorem hasTwo_of {column : Column} {a b} (members : a ∈ column ∧ b ∈ column ∧ a ≠ b) : hasTwo column := by
  match column with
  | [] => simp at members
  | [m] => simp only [List.mem_singleton] at members; omega
  | _ :: _ :: _ => rfl

variable {X : Type} {C : Class X} {I : Index} (M : I.Meaning C) {d : Nat} {x : Fin d → X} {f g : Fin d → Label}

def Offers (x : Fin d → X) (f g : Fin d → Label) (i : Fin d) (column : Column) : Prop :=
  M.mask (x i) (f i) ∈ column ∧ M.mask (x i) (g i) ∈ column ∧ M.mask (x i) (f i) ≠ M.mask (x i) (g i)

theorem mayGrow_of (differ : ∀ i, f i ≠ g i) {r cells columns} {S : List (Fin d)} (distinct : S.Nodup)
    (enough : r ≤ S.length) (cubes : ∀ s ∈ cells, Cube x f g (M.members s) S)
    (offered : ∀ i ∈ S, ∃ column ∈ columns, Offers M x f g i column) : mayGrow I r cells columns := by
  induction r generalizing cells columns S with
  | zero => rfl
  | succ r ih =>
    have left : ∀ i ∈ S, r ≤ (S.erase i).length := fun i hi => by rw [List.length_erase_of_mem hi]; omega
    have side := fun i hi b s hs => M.narrow .. ▸ (cubes s hs).side distinct (i := i) hi b
    have large := fun i hi b => List.all_eq_true.2 fun s hs =>
      (M.holds _ _).2 (((side i hi b s hs).deep differ (distinct.erase i)).shorten (left i hi)).count
    refine anyTail_of (S := S) (At := Offers M x f g) (List.ne_nil_of_length_pos (by omega)) (fun i hi => ?_) ?_
    · have ⟨column, listed, hasF, hasG, different⟩ := offered i hi
      refine ⟨_, List.mem_filter.2 ⟨List.mem_map_of_mem listed, hasTwo_of ?offers⟩, ?offers⟩
      exact ⟨List.mem_filter.2 ⟨hasF, large i hi true⟩, List.mem_filter.2 ⟨hasG, large i hi false⟩, different⟩
    · intro i hi column later offers placed
      apply anyPair_of offers <;>
        refine ih (distinct.erase i) (left i hi) ?_ fun j hj => placed j (List.mem_of_mem_erase hj)
      all_goals simp only [List.forall_mem_flatMap, List.forall_mem_cons]
      · exact fun s hs => ⟨side i hi true s hs, side i hi false s hs, nofun⟩
      · exact fun s hs => ⟨side i hi false s hs, side i hi true s hs, nofun⟩

end Cubes

theorem N_by_search {X : Type} {C : Class X} {points k} (spans : Spans C points)
    (passed : withIndex C points fun I => !Cubes.mayGrow I (k + 1) [I.all] I.columns) : AtMost (HasN C) k := by
  have ⟨I, M, refuted⟩ := withIndex_sound spans passed
  refine .of_none fun d larger has => ?_
  have ⟨x, f, g, differ, cube⟩ := has.cube
  have distinct := List.nodup_finRange d
  rw [← M.members_all] at cube
  rw [Cubes.mayGrow_of M differ distinct (by simpa using larger) (by simpa using cube)] at refuted
  · contradiction
  intro i hi
  have ⟨column, listed, covers⟩ := M.column (x i)
  have occurs := fun side => ((cube.side distinct hi side).deep differ (distinct.erase i)).ne_nil
  exact ⟨column, listed, M.two_masks covers (differ i) (occurs true) (occurs false)⟩

import Tlverify.Forms.Deep

/-! # Cubes, taken apart one point at a time in any order -/

variable {X : Type} {d : Nat}

/-- Every choice between `f` and `g` occurs on the points whose numbers are in `S`. -/
def Cube (x : Fin d → X) (f g : Fin d → Label) (V : Class X) (S : List (Fin d)) : Prop :=
  ∀ subset : Fin d → Bool, ∃ c ∈ V, ∀ i ∈ S, c (x i) = if subset i then f i else g i

variable {x : Fin d → X} {f g : Fin d → Label} {V : Class X} {S : List (Fin d)}

theorem Cube.side (cube : Cube x f g V S) (distinct : S.Nodup) {i} (member : i ∈ S) (side : Bool) :
    Cube x f g (giving V (x i) (if side then f i else g i)) (S.erase i) := fun subset => by
  have ⟨c, inV, agrees⟩ := cube fun j => if j = i then side else subset j
  refine ⟨c, mem_giving.2 ⟨inV, by simpa using agrees i member⟩, fun j hj => ?_⟩
  have ⟨other, inS⟩ := distinct.mem_erase_iff.1 hj
  simpa [other] using agrees j inS

theorem Cube.deep (cube : Cube x f g V S) (differ : ∀ i, f i ≠ g i) (distinct : S.Nodup) :
    Deep V S.length := by
  induction S generalizing V with
  | nil => exact have ⟨_, inV, _⟩ := cube fun _ => true; List.ne_nil_of_mem inV
  | cons i S ih =>
    have side := fun b => List.erase_cons_head i S ▸ cube.side distinct (.head _) b
    have rest := (List.nodup_cons.1 distinct).2
    exact ⟨x i, f i, g i, differ i, ih (side true) rest, ih (side false) rest⟩

theorem HasN.cube {C : Class X} (has : HasN C d) :
    ∃ x f g, (∀ i, f i ≠ g i) ∧ Cube x f g C (List.finRange d) :=
  have ⟨x, f, g, differ, all⟩ := has
  ⟨x, f, g, differ, fun subset => have ⟨c, inC, agrees⟩ := all subset; ⟨c, inC, fun i _ => agrees i⟩⟩

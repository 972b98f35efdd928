import Tlverify.Witness.Rows

/-! # A pseudo-cube is checked against the definition itself. Its neighbours are given, as a search for them is slow. -/

variable {X : Type} {C : Class X} {k : Nat} {points : List X}

def differsOnlyAt (points : List X) (c other : X → Label) (i : Nat) : Bool :=
  points.zipIdx.all fun (x, j) => cond (Nat.beq j i) (!Nat.beq (other x) (c x)) (Nat.beq (other x) (c x))

theorem differs_of_check {c other} {i : Fin points.length} (passed : differsOnlyAt points c other i)
    (j : Fin points.length) : other points[j] ≠ c points[j] ↔ j = i := by
  have := List.all_eq_true.1 passed (points[j], j) (List.mem_zipIdx_iff_getElem?.2 (by simp))
  rw [Fin.ext_iff]
  by_cases same : j.val = i <;> simp_all [Bool.cond_eq_ite, ← Bool.not_eq_true]

/-- `given` has, for each concept of `F` and each of the points, the places in `F` of `k` neighbours. -/
def isPseudoCube (k : Nat) (points : List X) (F : Class X) (given : List (List (List Nat))) : Bool :=
  !F.isEmpty && F.zipIdx.all fun (c, place) => points.zipIdx.all fun (x, i) =>
    let neighbours := rowsOf F ((given.getD place []).getD i [])
    Nat.beq neighbours.length k && (neighbours.map (· x)).Nodup && neighbours.all (differsOnlyAt points c · i)

theorem neighbours_of_check {F : Class X} {given} (passed : isPseudoCube k points F given) :
    F ≠ [] ∧ ∀ c ∈ F, ∀ i : Fin points.length, ∃ neighbours ⊆ F,
      neighbours.length = k ∧ (neighbours.map (· points[i])).Nodup ∧
      ∀ neighbour ∈ neighbours, ∀ j : Fin points.length, neighbour points[j] ≠ c points[j] ↔ j = i := by
  simp only [isPseudoCube, Bool.and_eq_true, List.all_eq_true, Bool.not_eq_true', List.isEmpty_eq_false_iff,
    decide_eq_true_eq, Nat.beq_eq] at passed
  refine ⟨passed.1, fun c member i => ?_⟩
  have ⟨place, found⟩ := List.getElem?_of_mem member
  have ⟨⟨length, distinct⟩, each⟩ := passed.2 (c, place) (List.mem_zipIdx_iff_getElem?.2 found)
    (points[i], i) (List.mem_zipIdx_iff_getElem?.2 (by simp))
  exact ⟨_, rowsOf_subset, length, distinct, fun other h => differs_of_check (each other h)⟩

theorem DS_witness (points rows given) (passed : isPseudoCube 1 points (rowsOf C rows) given) :
    HasDS C points.length :=
  have ⟨nonempty, each⟩ := neighbours_of_check passed
  ⟨(points[·]), _, nonempty, rowsOf_subset, fun c member i =>
    have ⟨_, within, length, _, differ⟩ := each c member i
    have ⟨other, listed⟩ := List.exists_mem_of_length_eq_add_one length
    ⟨other, within listed, differ other listed⟩⟩

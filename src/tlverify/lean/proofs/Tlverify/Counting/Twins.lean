import Tlverify.Cells

/-! # Counting points: twins count once, and constant points not at all -/

variable {X : Type}

/-- Each point is constant, or splits the concepts as one of these points does. -/
def Essential (V : Class X) (points : List X) : Prop :=
  ∀ x, (∀ c ∈ V, ∀ c' ∈ V, c x = c' x) ∨ ∃ twin ∈ points, ∀ c ∈ V, ∀ c' ∈ V, c x = c' x ↔ c twin = c' twin

/-- To fix the label of a point that is not constant uses up one of them. -/
theorem Essential.narrow {V : Class X} {points x y c c'} (essential : Essential V points)
    (gives : c ∈ giving V x y) (inV : c' ∈ V) (other : c' x ≠ y) :
    ∃ fewer, fewer.length < points.length ∧ Essential (giving V x y) fewer := by
  have ⟨member, isY⟩ := mem_giving.1 gives
  obtain constant | ⟨twin, listed, alike⟩ := essential x
  · exact absurd ((constant c' inV c member).trans isY) other
  obtain ⟨before, after, rfl⟩ := List.append_of_mem listed
  refine ⟨before ++ after, by simp, fun z => ?_⟩
  simp only [mem_giving]
  obtain constant | ⟨twin', listed', alike'⟩ := essential z
  · exact .inl fun a ha b hb => constant a ha.1 b hb.1
  by_cases same : twin' = twin
  · exact .inl fun a ha b hb =>
      (alike' a ha.1 b hb.1).2 (same ▸ (alike a ha.1 b hb.1).1 (ha.2.trans hb.2.symm))
  · exact .inr ⟨twin', by simpa [same] using listed', fun a ha b hb => alike' a ha.1 b hb.1⟩

/-- For each concept, the place of the first that gives the point the same label. -/
def partition (C : Class X) (x : X) : List Nat :=
  C.map fun c => C.findIdx fun c' => c' x == c x

theorem agree_of_partition {C : Class X} {x z} (same : partition C x = partition C z) {a b}
    (ha : a ∈ C) (hb : b ∈ C) (agree : a x = b x) : a z = b z := by
  have first := List.map_inj_left.1 same
  have found : ∀ c ∈ C, (C[C.findIdx fun c' => c' z == c z]?).map (· z) = some (c z) := fun c hc => by
    have within : C.findIdx (fun c' => c' z == c z) < C.length :=
      List.findIdx_lt_length_of_exists ⟨c, hc, beq_self_eq_true _⟩
    simpa [within] using List.findIdx_getElem (w := within)
  have atA := found a ha
  rw [← first a ha, agree, first b hb, found b hb] at atA
  exact (Option.some.inj atA).symm

def coversPoints {n} (C : Class (Fin n)) (points : List (Fin n)) : Bool :=
  (List.finRange n).all fun x =>
    points.contains x || (C.all fun c => C.head?.map (· x) == some (c x)) ||
    points.any fun twin => partition C x == partition C twin

theorem essential_of_check {n} {C : Class (Fin n)} {points} (passed : coversPoints C points) :
    Essential C points := fun x => by
  simp only [coversPoints, List.all_eq_true, List.any_eq_true, Bool.or_eq_true, beq_iff_eq,
    List.contains_iff_mem] at passed
  rcases passed x (List.mem_finRange x) with (listed | constant) | ⟨twin, listed, same⟩
  · exact .inr ⟨x, listed, fun _ _ _ _ => .rfl⟩
  · exact .inl fun a ha b hb => Option.some.inj ((constant a ha).symm.trans (constant b hb))
  · exact .inr ⟨twin, listed, fun _ ha _ hb =>
      ⟨agree_of_partition same ha hb, agree_of_partition same.symm ha hb⟩⟩

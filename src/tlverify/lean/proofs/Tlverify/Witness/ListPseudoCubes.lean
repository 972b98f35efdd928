import Tlverify.MoreDefinitions.Lists
import Tlverify.Witness.Rows

/-! # A pseudo-cube for lists is checked against the definition itself -/

variable {X : Type}

/-- Up to `k` neighbours of `c`, the first of each label. -/
def neighboursAt (k : Nat) (points : List X) (F : Class X) (c : X → Label) (i : Fin points.length) : Class X :=
  let all := F.filter fun other => ∀ j : Fin points.length, other points[j] ≠ c points[j] ↔ j = i
  ((all.map (· points[i])).eraseDups.take k).filterMap fun y => all.find? (· points[i] == y)

theorem ListDS_witness {C : Class X} {k} (points : List X) (rows)
    (passed : (rowsOf C rows).isEmpty = false ∧ ∀ c ∈ rowsOf C rows, ∀ i : Fin points.length,
      let neighbours := neighboursAt k points (rowsOf C rows) c i
      neighbours.length = k ∧ (neighbours.map (· points[i])).Nodup) :
    HasListDS k C points.length := by
  refine ⟨(points[·]), _, List.isEmpty_eq_false_iff.1 passed.1, rowsOf_subset, fun c hc i => ?_⟩
  have found := fun other (member : other ∈ neighboursAt k points (rowsOf C rows) c i) =>
    have ⟨_, _, first⟩ := List.mem_filterMap.1 member
    List.mem_filter.1 (List.mem_of_find?_eq_some first)
  have ⟨length, distinct⟩ := passed.2 c hc i
  exact ⟨_, fun _ h => (found _ h).1, length, distinct, fun _ h => of_decide_eq_true (found _ h).2⟩

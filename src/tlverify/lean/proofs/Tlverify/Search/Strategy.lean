import Tlverify.Search.Answers

/-! # A learner's strategy bounds the depth of every Littlestone tree -/

/-- Claims that a set of concepts costs at most so many mistakes. It cites the states, by their
places in the list, that cover the answers on which the learner may err. -/
structure State where
  mistakes : Nat
  concepts : Nat
  cites : List Nat

/-- From one bit a concept, as a strategy is written, to one digit a concept. -/
def spread (base : Nat) : (concepts bits : Nat) → Nat
  | 0, _ => 0
  | n + 1, bits => force (Nat.div bits 2) fun rest => Nat.add (Nat.mod bits 2) (Nat.mul base (spread base n rest))

/-- At each point at most one answer is costly, so the learner predicts that one. -/
def State.isSafe (state : State) (I : Index) (states : Array State) : Bool :=
  let cheaper := (state.cites.filterMap (states[·]?)).filter (Nat.blt ·.mistakes state.mistakes)
  let costly (t : Nat) := cheaper.all fun other => !Nat.beq (Nat.land t other.concepts) t
  !force state.concepts (twoCostly I (2 ^ state.mistakes) costly)

def wins (size k : Nat) (written : List State) (I : Index) : Bool :=
  let states := written.map fun state => { state with concepts := spread (I.modulus + 1) size state.concepts }
  let indexed := states.toArray
  (states.any fun state => state.mistakes == k && state.concepts == I.all) && states.all (·.isSafe I indexed)

theorem not_deep_of_safe {X : Type} {C : Class X} {I : Index} (M : I.Meaning C) {states : List State}
    (safe : ∀ state ∈ states, state.isSafe I states.toArray) (k) :
    ∀ state ∈ states, state.mistakes < k → ¬ Deep (M.members state.concepts) k := by
  induction k using Nat.strongRecOn with
  | ind k ih =>
    intro state listed fewer deep
    have isSafe := safe state listed
    rw [State.isSafe, force_eq, (deep.shorten fewer).twoCostly] at isSafe
    · contradiction
    intro t below
    simp only [List.all_eq_true, List.mem_filter, List.mem_filterMap, List.getElem?_toArray, Nat.blt_eq,
      Bool.not_eq_true', ← Bool.not_eq_true, Nat.beq_eq]
    intro other ⟨⟨_, _, cited⟩, cheaper⟩ within
    exact ih _ fewer other (List.mem_of_getElem? cited) cheaper (below.mono (within ▸ M.and_subset t _))

theorem L_by_strategy {X : Type} {C : Class X} {points k} (spans : Spans C points) (strategy)
    (passed : withIndex C points (wins C.length k strategy)) : AtMost (HasL C) k := by
  have ⟨I, M, won⟩ := withIndex_sound spans passed
  simp only [wins, Bool.and_eq_true, List.any_eq_true, List.all_eq_true, beq_iff_eq] at won
  obtain ⟨⟨start, listed, rfl, whole⟩, safe⟩ := won
  refine .of_none fun d larger has => not_deep_of_safe M safe d start listed larger ?_
  rw [whole, M.members_all]
  exact has.deep

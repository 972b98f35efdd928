import Std.Tactic.BVDecide.LRAT.Checker
import Std.Tactic.BVDecide.LRAT.Parser
import Tlverify.Shapes.Clauses

/-!
# A SAT solver's refutation, replayed by Lean's own LRAT checker

Nothing is proved about how the text is read, since whatever is read is then checked.
-/

namespace Shapes

open Std.Sat Std.Tactic.BVDecide

/-- Each text has an item a line. The variables are the atoms and then the counters, from 1. -/
structure Refutation where
  givers : String
  atoms : String
  counters : String
  clauses : String
  proof : String

def readLines {α : Type} (read : List String → α) (text : String) : Array α :=
  ((text.splitOn "\n").toArray.filter (!·.isEmpty)).map fun line => read (line.splitOn " ")

def readNumber (word : String) : Nat := word.toNat?.getD 0

def readLiteral (word : String) : Nat × Bool :=
  let literal := word.toInt?.getD 0
  (literal.natAbs - 1, 0 < literal)

def readAtom : List String → Atom
  | ["point", i, x] => .point (readNumber i) (readNumber x)
  | ["label", j, x, y] => .label (readNumber j) (readNumber x) (readNumber y)
  | ["meets", gives, avoids, row] => .meets ⟨readNumber gives, readNumber avoids⟩ (readNumber row)
  | _ => .point 0 0

def readCounter (atoms : Array Atom) (words : List String) : Meaning :=
  .atLeast (readNumber (words.headD "")) <| words.tail.map fun word =>
    let (number, value) := readLiteral word
    (atoms.getD number (.point 0 0), value)

def readClause : List String → Reason × CNF.Clause Nat
  | "choices" :: u :: v :: rest => (.choices (readNumber u) (readNumber v), rest.map readLiteral)
  | "concept" :: rest => (.concept, rest.map readLiteral)
  | "need" :: gives :: avoids :: conditions :: rest =>
    (.need ⟨readNumber gives, readNumber avoids⟩ (readNumber conditions), rest.map readLiteral)
  | words => (.halves, words.tail.map readLiteral)

def Refutation.meanings (r : Refutation) : Array Meaning :=
  let atoms := readLines readAtom r.atoms
  atoms.map .atom ++ readLines (readCounter atoms) r.counters

def meaningOf (meanings : Array Meaning) (number : Nat) : Meaning :=
  meanings.getD number (.atLeast 0 [])

variable {n : Nat} {C : Class (Fin n)}

/-- Every clause holds for its reason, and the proof shows that they cannot all hold. -/
def Refutation.valid (r : Refutation) (C : Class (Fin n)) (G : Grounds) : Bool :=
  let meanings := r.meanings
  let allWays := G.allWays C (readLines (readNumber <| ·.headD "") r.givers)
  let clauses := readLines readClause r.clauses
  clauses.all (fun (reason, clause) =>
    reason.shows G C allWays
      (clause.map fun (number, value) => (meaningOf meanings number, value))) &&
  LRAT.check ((LRAT.parseLRATProof r.proof.toUTF8).toOption.getD #[]) ⟨clauses.map (·.2)⟩

theorem absent_by_replay {shape} (o : Outline) (order : Order) (r : Refutation)
    (valid : withGrounds C shape o order (r.valid C)) : ¬ Occurs C shape := by
  intro occurs
  have ⟨_, ⟨R⟩, valid⟩ := withGrounds_sound valid occurs
  simp only [Refutation.valid, Bool.and_eq_true, Array.all_eq_true_iff_forall_mem] at valid
  have unsatisfied := LRAT.check_sound _ _ valid.2 fun number => R.truth (meaningOf r.meanings number)
  refine Bool.false_ne_true (unsatisfied.symm.trans ?_)
  refine Array.all_eq_true_iff_forall_mem.2 (Array.forall_mem_map.2 fun clause listed => ?_)
  refine Decidable.byContradiction fun broken => R.not_broken (valid.1 clause listed) ?_
  exact List.forall_mem_map.2 fun literal member holds =>
    broken (List.any_eq_true.2 ⟨literal, member, beq_iff_eq.2 holds⟩)

end Shapes

import Tlverify.Paper.Definitions

/-!
# The results of *Multiclass Transductive Online Learning*, by Hanneke, Raman, Shaeiri and Subedi

Each field of `Results` is a statement, and the theorem `Paper.results` in Proofs.lean proves them
all. This file imports only definitions, so no proof can change what it says.

`C` is any concept class, finite or not, on points `X` of which there is at least one. A dimension
is a natural number or `infinity`. `T` is the number of rounds, and `log2` rounds down.
-/

namespace Paper

structure Results : Prop where

  /-- **Theorem 1** (trichotomy). If B is finite, M* is Θ(1). -/
  theorem_1_constant {X Y} [Nonempty X] (C : ConceptClass X Y) (b T : Nat) :
    B C = b → 2 ^ b ≤ T + 1 → MinimaxBetween C T ((b : Rat) / 2) b

  /-- If D is finite and B is not, M* is Θ(log T). -/
  theorem_1_logarithmic {X Y} [Nonempty X] (C : ConceptClass X Y) (d T : Nat) :
    D C = d → B C = infinity →
      MinimaxBetween C T (((T + 1).log2 : Rat) / 2) (d * (T.log2 + 1) : Nat)

  /-- If D is infinite, M* is Θ(T). -/
  theorem_1_linear {X Y} [Nonempty X] (C : ConceptClass X Y) (T : Nat) :
    D C = infinity → MinimaxBetween C T ((T : Rat) / 2) T

  /-- **Proposition 1.** -/
  proposition_1 {X Y} [Nonempty X] (C : ConceptClass X Y) :
    D C ≤ B C ∧ B C ≤ L C

  /-- **Theorem 3** (mistake bounds), by way of B_T, which is the deterministic optimum. -/
  theorem_3_deterministic {X Y} [Nonempty X] (C : ConceptClass X Y) (T : Nat) :
    optimalMistakes C T = BT C T

  /-- Randomness saves at most half. -/
  theorem_3_randomized {X Y} [Nonempty X] (C : ConceptClass X Y) (T : Nat) :
    MinimaxBetween C T ((BT C T : Rat) / 2) (BT C T)

  /-- The upper bound min(B, T), of Section 3.1. -/
  theorem_3_at_most_B {X Y} [Nonempty X] (C : ConceptClass X Y) (T : Nat) :
    BT C T ≤ B C ∧ BT C T ≤ T

  /-- The upper bound by D, of Section 3.2: the sum is over i from 0 to d. -/
  theorem_3_sauer {X Y} [Nonempty X] (C : ConceptClass X Y) (d T : Nat) :
    D C ≤ d → 2 ^ BT C T ≤ ((List.range (d + 1)).map fun i : Nat => binom T i).sum

  /-- The lower bound min(D, T). -/
  theorem_3_at_least_D {X Y} [Nonempty X] (C : ConceptClass X Y) (d T : Nat) :
    d ≤ D C → min d T ≤ BT C T

  /-- The lower bound min(B, ⌊log(T + 1)⌋), of Section 3.3. -/
  theorem_3_at_least_B {X Y} [Nonempty X] (C : ConceptClass X Y) (b T : Nat) :
    b ≤ B C → min b (T + 1).log2 ≤ BT C T

  /-- **Lemma 1.** A branching factor of q needs no more than 2^q - 1 levels. -/
  lemma_1 {X Y} [Nonempty X] (C : ConceptClass X Y) (q : Nat) :
    q ≤ B C → q ≤ BT C (2 ^ q - 1)

  /-- **Proposition 2.** -/
  proposition_2 {X Y} [Nonempty X] (C : ConceptClass X Y) :
    DS C ≤ D C

  /-- In each separation the depth `n` is 1, 2, 3, … or `infinity`, which is the paper's case. -/
  proposition_2_separation (n : ENat) :
    1 ≤ n → DS (ofBranches (edgeTree n)) = 1 ∧ D (ofBranches (edgeTree n)) = n

  /-- The remark before Proposition 3. -/
  DS_at_most_G {X Y} (C : ConceptClass X Y) :
    DS C ≤ G C

  /-- **Proposition 3.** G and D are not comparable. -/
  proposition_3_small_G (n : ENat) :
    1 ≤ n → G (ofBranches (edgeTree n)) = 1 ∧ D (ofBranches (edgeTree n)) = n

  proposition_3_small_D (n : ENat) :
    1 ≤ n → G (ofBranches (cantor n)) = n ∧ D (ofBranches (cantor n)) = 1

  /-- **Proposition 4.** Its inequality, B ≤ L, is part of Proposition 1. -/
  proposition_4_separation (n : ENat) :
    1 ≤ n → B (ofBranches (branchTree n)) ≤ 2 ∧ L (ofBranches (branchTree n)) = n

  /-- **Proposition 5**, with its rounding: ⌊log(NT + 1)⌋ ≤ B. -/
  proposition_5 {X Y} [Nonempty X] (C : ConceptClass X Y) (d : Nat) :
    d ≤ NT C → (d + 1).log2 ≤ B C

  /-- The unrounded log NT ≤ B fails, as log 5 > 2. -/
  proposition_5_needs_rounding :
    ∃ C : ConceptClass (Fin 5) Nat, NT C = 5 ∧ B C = 2

  proposition_5_separation (n : ENat) :
    1 ≤ n → NT (ofBranches (staggeredTree n)) = 1 ∧ B (ofBranches (staggeredTree n)) = n

  /-- **Not in the paper.** N ≤ 1 and DS ≥ 3 need 42 distinct concepts. -/
  forty_two_needed {X Y} (C : ConceptClass X Y) :
    N C ≤ 1 → 3 ≤ DS C →
      ∃ concepts : List (X → Y), concepts.length = 42 ∧ concepts.Nodup ∧ ∀ c ∈ concepts, c ∈ C

  forty_two_suffice :
    ∃ (concepts : List (Fin 3 → Nat)) (nonempty : concepts ≠ []), concepts.length = 42 ∧
      N (ofList concepts nonempty) ≤ 1 ∧ 3 ≤ DS (ofList concepts nonempty)

  /-- On a table, these dimensions are those of an exported theorem, which are in `_root_`. -/
  tables_agree {X} [Nonempty X] (table : Class X) (nonempty : table ≠ []) :
    let C := ofList table nonempty
    N C = _root_.N table ∧ DS C = _root_.DS table ∧ G C = _root_.G table ∧
      NT C = _root_.NT table ∧ D C = _root_.D table ∧ B C = _root_.B table ∧ L C = _root_.L table

end Paper

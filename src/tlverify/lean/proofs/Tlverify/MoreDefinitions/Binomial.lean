import Tlverify.Definitions

/-! # Binomial coefficients, for a claim that has one -/

def factorial : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * factorial n

/-- The number of ways to choose `k` of `n` things. -/
def binom (n k : Int) : Nat :=
  if 0 ≤ k ∧ k ≤ n then factorial n.toNat / (factorial k.toNat * factorial (n - k).toNat) else 0

/-! # Evaluating a number before it is used. The kernel is lazy, and would pass on the unevaluated term. -/

/-- The kernel's cache hashes a number by its lowest bits, in which many sets agree. The tag tells them apart. -/
def tagged (_tag n : Nat) : Nat :=
  Nat.succ n

def force {α : Type} (n : Nat) (use : Nat → α) : α :=
  match n with
  | 0 => use 0
  | n + 1 =>
    match Nat.mod n 4294967291 with
    | 0 => use (tagged 0 n)
    | tag + 1 => use (tagged tag n)

def forceAll {α β : Type} (one : β → (β → α) → α) : List β → (List β → α) → α
  | [], use => use []
  | b :: rest, use => one b fun b => forceAll one rest fun rest => use (b :: rest)

theorem force_eq {α : Type} (n) (use : Nat → α) : force n use = use n := by
  unfold force
  repeat' split
  all_goals rfl

theorem forceAll_eq {α β : Type} {one : β → (β → α) → α} (h : ∀ b use, one b use = use b) (list use) :
    forceAll one list use = use list := by
  induction list generalizing use <;> simp_all [forceAll]

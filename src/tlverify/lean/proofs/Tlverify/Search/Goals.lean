/-! # What the later levels of a tree must do, such as "two of these three cells reach rank 2" -/

/-- A list of goals. A group is met if `need` of its members are. -/
inductive Goals
  | nil
  | cell (concepts rank : Nat) (rest : Goals)
  | group (need : Nat) (members rest : Goals)

namespace Goals

/-- How many are met, given which cells reach which ranks. -/
def met (reaches : Nat → Nat → Bool) : Goals → Nat
  | nil => 0
  | cell s k rest => cond (reaches s k) 1 0 + rest.met reaches
  | group need members rest => cond (Nat.ble need (members.met reaches)) 1 0 + rest.met reaches

def length : Goals → Nat
  | nil => 0
  | cell _ _ rest | group _ _ rest => Nat.succ rest.length

def anyCell (test : Nat → Nat → Bool) : Goals → Bool
  | nil => false
  | cell s k rest => test s k || rest.anyCell test
  | group _ members rest => members.anyCell test || rest.anyCell test

def done (rest : Goals) : Goals :=
  group 0 nil rest

/-- A group, unless it is lost or met already. -/
def demand (need : Nat) (members rest : Goals) : Goals :=
  cond (Nat.ble need members.length)
    (cond (Nat.ble need (members.met fun _ _ => false)) rest.done (group need members rest))
    rest

variable {reaches other : Nat → Nat → Bool}

theorem met_le_length (goals : Goals) : goals.met reaches ≤ goals.length := by
  induction goals <;> simp only [met, length, Bool.cond_eq_ite] <;> (try split) <;> omega

theorem met_done {rest : Goals} : rest.done.met reaches = 1 + rest.met reaches := rfl

theorem met_demand (need) (members rest : Goals) :
    rest.met reaches + (if need ≤ members.met reaches then 1 else 0) ≤ (demand need members rest).met reaches := by
  have := members.met_le_length (reaches := reaches)
  simp only [demand, Bool.cond_eq_ite, Nat.ble_eq, apply_ite (met reaches), met_done, met]
  repeat' split
  all_goals omega

theorem met_mono {test : Nat → Nat → Bool} {goals : Goals} (passes : goals.anyCell test = false)
    (implies : ∀ s k, test s k = false → reaches s k → other s k) : goals.met reaches ≤ goals.met other := by
  induction goals with
  | nil => exact Nat.le_refl _
  | cell s k rest ih =>
    have ⟨here, later⟩ := Bool.or_eq_false_iff.1 passes
    have := ih later
    have := implies s k here
    simp only [met, Bool.cond_eq_ite]
    split <;> simp_all <;> omega
  | group need members rest ihMembers ihRest =>
    have ⟨inner, later⟩ := Bool.or_eq_false_iff.1 passes
    have := ihMembers inner
    have := ihRest later
    simp only [met, Bool.cond_eq_ite, Nat.ble_eq]
    split <;> split <;> omega

end Goals

import Tlverify.Definitions

/-!
# A set of concepts as one number

The kernel is quick only at arithmetic. Each concept gets a digit of `w + 1` bits, which is 1 if it
is in the set. With digits that wide, the size of a set is one remainder, as in casting out nines.
-/

namespace Bits

variable {X : Type} (w : Nat)

def mask (p : (X → Label) → Bool) : Class X → Nat
  | [] => 0
  | c :: C => Nat.add (Nat.mul (Nat.pow 2 (w + 1)) (mask p C)) (cond (p c) 1 0)

/-- Every number stands for some set: only the lowest bit of each digit is read. -/
def members : Class X → Nat → Class X
  | [], _ => []
  | c :: C, s => (if s % 2 = 1 then [c] else []) ++ members C (s / 2 ^ (w + 1))

theorem mask_cons (p : (X → Label) → Bool) (c C) :
    mask w p (c :: C) / 2 ^ (w + 1) = mask w p C ∧
    mask w p (c :: C) % 2 ^ (w + 1) = cond (p c) 1 0 ∧ mask w p (c :: C) % 2 = cond (p c) 1 0 := by
  have : 1 < 2 ^ (w + 1) := Nat.one_lt_two_pow (by omega)
  have small : cond (p c) 1 0 < 2 ^ (w + 1) := by cases p c <;> simp only [cond] <;> omega
  have digits : mask w p (c :: C) = 2 ^ (w + 1) * mask w p C + cond (p c) 1 0 := rfl
  refine ⟨?_, ?_, ?_⟩ <;> rw [digits]
  · rw [Nat.mul_add_div (by omega), Nat.div_eq_of_lt small, Nat.add_zero]
  · rw [Nat.mul_add_mod, Nat.mod_eq_of_lt small]
  · rw [Nat.pow_succ', Nat.mul_assoc, Nat.mul_add_mod]; cases p c <;> rfl

theorem members_and_mask (p) (C : Class X) (s) :
    members w C (s &&& mask w p C) = (members w C s).filter p := by
  induction C generalizing s with
  | nil => rfl
  | cons c C ih =>
    simp only [members, Nat.and_div_two_pow, Nat.and_mod_two_eq_one, mask_cons, ih]
    cases h : p c <;> by_cases odd : s % 2 = 1 <;> simp [h, odd]

theorem members_all (C : Class X) : members w C (mask w (fun _ => true) C) = C := by
  induction C <;> simp_all [members, mask_cons]

theorem members_sublist (C : Class X) (s) : (members w C s).Sublist C := by
  induction C generalizing s with
  | nil => exact .slnil
  | cons c C ih => unfold members; split <;> simp [ih]

theorem members_and (C : Class X) (s t) : members w C (s &&& t) ⊆ members w C t := by
  induction C generalizing s t with
  | nil => exact List.nil_subset _
  | cons c C ih =>
    simp only [members, Nat.and_div_two_pow, Nat.and_mod_two_eq_one]
    by_cases hs : s % 2 = 1 <;> by_cases ht : t % 2 = 1 <;> simp [hs, ht, ih]

theorem members_or (C : Class X) (s t) : members w C s ⊆ members w C (s ||| t) := by
  induction C generalizing s t with
  | nil => exact List.nil_subset _
  | cons c C ih =>
    simp only [members, Nat.or_div_two_pow, Nat.or_mod_two_eq_one]
    by_cases hs : s % 2 = 1 <;> by_cases ht : t % 2 = 1 <;> simp [hs, ht, ih]

theorem digit_sum (C : Class X) (s) :
    ∃ q, s &&& mask w (fun _ => true) C = (2 ^ (w + 1) - 1) * q + (members w C s).length := by
  induction C generalizing s with
  | nil => exact ⟨0, by simp [mask, members]⟩
  | cons c C ih =>
    have ⟨q, rest⟩ := ih (s / 2 ^ (w + 1))
    have split := Nat.div_add_mod (s &&& mask w (fun _ => true) (c :: C)) (2 ^ (w + 1))
    simp only [Nat.and_div_two_pow, Nat.and_mod_two_pow, mask_cons, cond_true, Nat.and_one_is_mod,
      Nat.mod_mod_of_dvd s (Nat.dvd_of_pow_dvd (Nat.le_add_left 1 w) (Nat.dvd_refl _)), rest] at split
    have ⟨b, base⟩ : ∃ b, 2 ^ (w + 1) = b + 1 := Nat.exists_eq_add_one.2 (Nat.two_pow_pos _)
    refine ⟨(b + 1) * q + (members w C (s / 2 ^ (w + 1))).length, ?_⟩
    rw [← split, members]
    simp only [base, Nat.add_sub_cancel, List.length_append, Nat.mul_add, Nat.add_mul, Nat.one_mul]
    split <;> simp only [List.length_cons, List.length_nil] <;> omega

theorem length_members {C : Class X} (wide : C.length + 1 < 2 ^ (w + 1)) (s) :
    (members w C s).length = (s &&& mask w (fun _ => true) C) % (2 ^ (w + 1) - 1) := by
  have ⟨q, h⟩ := digit_sum w C s
  have := (members_sublist w C s).length_le
  rw [h, Nat.mul_add_mod, Nat.mod_eq_of_lt (by omega)]

end Bits

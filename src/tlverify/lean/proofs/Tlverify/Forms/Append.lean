import Tlverify.Forms.Rank

/-! # Further levels below a tree need not branch -/

theorem Rank.append {X : Type} {V : Class X} {xs k} (rank : Rank 2 true V xs k) (later) :
    Rank 2 true V (xs ++ later) k := by
  induction xs generalizing V k with
  | nil => exact rank.2 ▸ Rank.zero rank.1
  | cons x xs ih =>
    rcases rank with ⟨may, y, below⟩ | several
    · exact .inl ⟨may, y, ih below⟩
    · exact .inr (several.mono fun _ => ih)

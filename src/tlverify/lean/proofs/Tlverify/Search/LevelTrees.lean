import Tlverify.Forms.RankTrees
import Tlverify.Largest
import Tlverify.Search.Levels

/-! # Upper bounds on D and B by search -/

variable {X : Type} {C : Class X} {points : List X} {k : Nat}

theorem D_by_search (spans : Spans C points) (passed : withIndex C points (Levels.refutes 2 false (k + 1))) :
    AtMost (HasD C) k :=
  .of_none fun _ larger has => have ⟨_, _, rank⟩ := hasD_iff.1 has; Levels.no_rank spans passed larger rank

theorem B_by_search (spans : Spans C points) (passed : withIndex C points (Levels.refutes 2 true (k + 1))) :
    AtMost (HasB C) k :=
  .of_none fun _ larger has => have ⟨_, rank⟩ := hasB_iff.1 has; Levels.no_rank spans passed larger rank

import Tlverify.Forms.ListTrees
import Tlverify.Largest
import Tlverify.Search.Levels

/-! # An upper bound on B@k by search -/

theorem ListB_by_search {X : Type} {C : Class X} {points k high} (spans : Spans C points)
    (passed : withIndex C points (Levels.refutes (k + 1) true (high + 1))) : AtMost (HasListB k C) high :=
  .of_none fun _ larger has => have ⟨_, rank⟩ := hasListB_iff.1 has; Levels.no_rank spans passed larger rank

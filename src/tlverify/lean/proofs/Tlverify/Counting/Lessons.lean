import Tlverify.Witness.Plans

/-! # All the points teach any concept -/

theorem plan_with_every_point {n} (C : Class (Fin n)) :
    ∃ plan, IsPlan C plan ∧ ∀ lesson ∈ plan, lesson.points.length ≤ n := by
  induction C with
  | nil => exact ⟨[], by simp [IsPlan], nofun⟩
  | cons c C ih =>
    have ⟨plan, ⟨covers, tells⟩, small⟩ := ih
    by_cases again : c ∈ C
    · exact ⟨plan, ⟨fun other => by simp +contextual [← covers, again], tells⟩, small⟩
    · refine ⟨⟨c, List.finRange n⟩ :: plan, ⟨by simp [covers, eq_comm], .cons (fun later member => ?_) tells⟩,
        by simpa using small⟩
      refine Classical.byContradiction fun none => again ((covers c).2 ⟨later, member, funext fun x => ?_⟩)
      exact (Decidable.not_not.1 fun differs => none ⟨x, List.mem_finRange x, differs⟩).symm

theorem RTD_by_points {n} {C : Class (Fin n)} : AtMost (HasRTD C) n :=
  have ⟨_, isPlan, small⟩ := plan_with_every_point C
  isPlan.bound small

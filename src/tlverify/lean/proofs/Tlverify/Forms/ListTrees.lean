import Tlverify.Forms.Rank
import Tlverify.MoreDefinitions.Lists

/-! # The recursion for B@k says the same as the definition -/

variable {X : Type} {C : Class X} {k d depth : Nat} {xs : List X}

namespace ListTree

/-- What `HasListB` asks of the tree. -/
def Shows (tree : ListTree X k depth) (C : Class X) (xs : List X) (d : Nat) : Prop :=
  ∀ path ∈ tree.paths, (∃ c ∈ C, ∀ step ∈ path, c step.point = step.label) ∧
    path.map Step.point = xs ∧ d ≤ path.countP Step.branches

theorem shows_leaf : (leaf : ListTree X k 0).Shows C xs d ↔ C ≠ [] ∧ xs = [] ∧ d = 0 := by
  cases C <;> simp [Shows, paths]

theorem shows_node {x label} {below : Fin (k + 1) → ListTree X k depth} :
    (node x label below).Shows C (x :: xs) d ↔ ∀ e, (below e).Shows (giving C x (label e)) xs
      (d - if ((List.finRange (k + 1)).map label).Nodup then 1 else 0) := by
  simp only [Shows, paths, List.forall_mem_flatMap, List.mem_finRange, forall_const, List.forall_mem_map,
    List.forall_mem_cons, mem_giving, and_assoc, List.map_cons, List.cons.injEq, true_and, List.countP_cons,
    decide_eq_true_eq, Nat.sub_le_iff_le_add]

theorem has_path (tree : ListTree X k depth) : ∃ path, path ∈ tree.paths := by
  induction tree with
  | leaf => exact ⟨[], .head _⟩
  | node x label below ih =>
    have ⟨path, member⟩ := ih 0
    exact ⟨_, List.mem_flatMap.2 ⟨0, List.mem_finRange _, List.mem_map_of_mem member⟩⟩

theorem Shows.rank {tree : ListTree X k depth} (shows : tree.Shows C xs d) : Rank (k + 1) true C xs d := by
  induction tree generalizing C xs d with
  | leaf =>
    obtain ⟨nonempty, rfl, zero⟩ := shows_leaf.1 shows
    exact ⟨nonempty, zero⟩
  | node x label below ih =>
    have ⟨path, member⟩ := (below 0).has_path
    obtain rfl := (shows _ (List.mem_flatMap.2 ⟨0, List.mem_finRange _, List.mem_map_of_mem member⟩)).2.1
    have ranks := fun e => ih e (shows_node.1 shows e)
    split at ranks
    next distinct =>
      exact .inr ⟨_, by simp [List.finRange_succ], distinct, by simp, List.forall_mem_map.2 fun e _ => ranks e⟩
    · exact .inl ⟨rfl, _, ranks 0⟩

theorem Shows.fewer {tree : ListTree X k depth} {j} (shows : tree.Shows C xs d) (fewer : j ≤ d) :
    tree.Shows C xs j := fun path member =>
  have ⟨agrees, follows, branches⟩ := shows path member
  ⟨agrees, follows, Nat.le_trans fewer branches⟩

end ListTree

open ListTree in
theorem Rank.listTree (rank : Rank (k + 1) true C xs d) : ∃ tree : ListTree X k xs.length, tree.Shows C xs d := by
  induction xs generalizing C d with
  | nil => exact ⟨leaf, shows_leaf.2 ⟨rank.1, rfl, rank.2⟩⟩
  | cons x xs ih =>
    rcases rank with ⟨_, y, below⟩ | ⟨labels, _, distinct, length, each⟩
    · have ⟨tree, shows⟩ := ih below
      exact ⟨node x (fun _ => y) fun _ => tree, shows_node.2 fun _ => shows.fewer (Nat.sub_le ..)⟩
    · let label (e : Fin (k + 1)) := labels[e.val]
      have listed : (List.finRange (k + 1)).map label = labels := List.ext_getElem (by simp [length]) (by simp [label])
      have ⟨below, shows⟩ := Classical.axiomOfChoice fun e => ih (each (label e) (List.getElem_mem _))
      exact ⟨node x label below, shows_node.2 (by rwa [listed, if_pos distinct])⟩

theorem hasListB_iff : HasListB k C d ↔ ∃ xs, Rank (k + 1) true C xs d :=
  ⟨fun ⟨_, _, xs, shows⟩ => ⟨xs, ListTree.Shows.rank shows⟩,
   fun ⟨xs, rank⟩ => have ⟨tree, shows⟩ := rank.listTree; ⟨_, tree, xs, shows⟩⟩

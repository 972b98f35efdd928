// Twin of refuters/shapes.py. It follows the plan that the checker made, and shapes/plan.py explains the words.
#pragma once

#include "clock.hpp"
#include "memo.hpp"

struct ShapeColumn {
    Column givers;  // by code; nobody gives the code of "undefined"
    Bits defined;
};

struct Slot {
    Numbers codes;  // if the label has a value: its code at each point, which is negative where no concept gives it
    Numbers giving, avoiding, unlike, not_above;
};

struct Cluster {
    std::vector<Slot> slots;
    bool matters_later;
};

struct Step {
    bool is_root;
    bool follows_parent;  // its point must not come before its parent's
    Numbers inputs, sources, needs, children;  // a source and a need for each group
    std::vector<Cluster> clusters;
};

class ShapeWalk {
  public:
    ShapeWalk(const Bits& everyone, std::vector<ShapeColumn> columns, std::vector<Step> steps)
        : whole_class_{everyone}, nobody_(everyone.words()), columns_(std::move(columns)), steps_(std::move(steps)),
          frames_(steps_.size()), known_(steps_.size()) {}

    bool finds(const Numbers& prefix, const Numbers&, Clock& clock) {
        for (int s = 0; s < int(steps_.size()); s++) {
            const bool is_forced = s == 0 && !prefix.empty();
            const int first = is_forced ? prefix[0] : 0, end = is_forced ? first + 1 : int(columns_.size());
            if (steps_[s].is_root && !attempt(s, whole_class_, first, end, clock)) return false;
        }
        return true;
    }

  private:
    static constexpr std::int64_t WORTH_REMEMBERING = 3000;  // steps of the clock

    using Cells = std::vector<Bits>;

    // What one step has chosen so far. The plan is a tree, so a step is never under way twice.
    struct Frame {
        int point;
        Cells cells, saved;  // one for each group; and the stack of those that a choice has replaced
        Numbers codes;       // a stack too
    };

    const Cells whole_class_;
    const Bits nobody_;
    const std::vector<ShapeColumn> columns_;
    const std::vector<Step> steps_;
    std::vector<Frame> frames_;
    std::vector<char> known_;  // whether the memo holds anything about each step
    Memo<bool> memo_;
    std::vector<Word> key_;

    // Whether a step and all below it can be done, from its parent's cells and with a point from `first` on.
    bool can_do(int s, const Cells& above, int first, Clock& clock) {
        if (known_[s])
            if (const bool* possible = memo_.find(key_of(s, above, first))) return *possible;
        const std::int64_t start = clock.spent();
        const bool possible = attempt(s, above, first, int(columns_.size()), clock);
        if (clock.spent() - start > WORTH_REMEMBERING || memos_strained) {
            memo_.add(key_of(s, above, first), possible);
            known_[s] = true;
        }
        return possible;
    }

    Key key_of(int s, const Cells& above, int first) {
        key_.assign(1, Word(first));
        for (int g : steps_[s].inputs) key_.insert(key_.end(), above[g].data(), above[g].data() + above[g].words());
        return {s, key_.data(), int(key_.size())};
    }

    bool attempt(int s, const Cells& above, int first, int end, Clock& clock) {
        const Step& step = steps_[s];
        Frame& frame = frames_[s];
        clock.spend(std::int64_t(1 + step.sources.size()) * nobody_.words());
        frame.cells.resize(step.sources.size());
        for (std::size_t g = 0; g < step.sources.size(); g++) frame.cells[g] = above[step.inputs[step.sources[g]]];
        frame.saved.clear();
        frame.codes.clear();
        for (frame.point = first; frame.point < end; frame.point++)
            if (choose(s, 0, 0, clock) == Outcome::FOUND) return true;
        return false;
    }

    enum class Outcome {
        FOUND,
        NO_WAY,     // the rest of this cluster's labels cannot be chosen
        NOT_FOUND,  // they can, but nothing comes of it
        HOPELESS,   // no other labels at this point can do better
    };

    // Chooses the labels from slot i of cluster k on, and then does the children.
    Outcome choose(int s, std::size_t k, std::size_t i, Clock& clock) {
        const Step& step = steps_[s];
        if (k == step.clusters.size()) return can_do_children(s, clock) ? Outcome::FOUND : Outcome::NOT_FOUND;
        const Cluster& cluster = step.clusters[k];
        if (i == cluster.slots.size()) {
            const Outcome later = choose(s, k + 1, 0, clock);
            return later == Outcome::NO_WAY ? Outcome::HOPELESS : later;  // clusters do not bear on each other
        }
        Frame& frame = frames_[s];
        const Slot& slot = cluster.slots[i];
        const ShapeColumn& column = columns_[frame.point];
        const int first = slot.codes.empty() ? 0 : slot.codes[frame.point];
        const int end = slot.codes.empty() ? int(column.givers.size()) : first + 1;
        clock.spend(std::int64_t(end - first) * (4 + nobody_.words()));
        Outcome outcome = Outcome::NO_WAY;
        for (int code = first; code < end; code++) {
            const Bits& givers = code < 0 ? nobody_ : column.givers[code];
            if (!keeps_pairs(slot, frame.codes.data() + frame.codes.size() - i, code)) continue;
            if (!leaves_enough(step, frame, slot, givers, column.defined)) continue;
            narrow(frame, slot, code, givers, column.defined);
            const Outcome later = choose(s, k, i + 1, clock);
            restore(frame, slot);
            if (later == Outcome::FOUND || later == Outcome::HOPELESS) return later;
            if (later == Outcome::NOT_FOUND && !cluster.matters_later) return later;  // one way is as good as any
            if (later == Outcome::NOT_FOUND) outcome = later;
        }
        return outcome;
    }

    bool can_do_children(int s, Clock& clock) {
        const Frame& frame = frames_[s];
        for (int child : steps_[s].children)
            if (!can_do(child, frame.cells, steps_[child].follows_parent ? frame.point : 0, clock)) return false;
        return true;
    }

    // `earlier` are the codes of the cluster's earlier slots.
    static bool keeps_pairs(const Slot& slot, const int* earlier, int code) {
        for (int i : slot.unlike)
            if (earlier[i] == code) return false;
        for (int i : slot.not_above)
            if (earlier[i] > code) return false;
        return true;
    }

    static bool leaves_enough(const Step& step, const Frame& frame, const Slot& slot, const Bits& givers,
                              const Bits& defined) {
        for (int g : slot.giving)
            if (frame.cells[g].shared(givers) < step.needs[g]) return false;
        for (int g : slot.avoiding) {
            const bool also_gives = std::count(slot.giving.begin(), slot.giving.end(), g);
            if (also_gives || frame.cells[g].shared(defined) - frame.cells[g].shared(givers) < step.needs[g])
                return false;
        }
        return true;
    }

    static void narrow(Frame& frame, const Slot& slot, int code, const Bits& givers, const Bits& defined) {
        frame.codes.push_back(code);
        for (int g : slot.giving) frame.saved.push_back(frame.cells[g]), frame.cells[g] &= givers;
        for (int g : slot.avoiding) frame.saved.push_back(frame.cells[g]), (frame.cells[g] &= defined) -= givers;
    }

    static void restore(Frame& frame, const Slot& slot) {
        frame.codes.pop_back();
        for (const Numbers* groups : {&slot.avoiding, &slot.giving})
            for (auto g = groups->rbegin(); g != groups->rend(); g++) {
                frame.cells[*g] = frame.saved.back();
                frame.saved.pop_back();
            }
    }
};

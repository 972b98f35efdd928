// Twin of refuters/levels.py: sequences of points on which the trie of the class reaches a given rank.
#pragma once

#include <optional>

#include "tally.hpp"
#include "trees.hpp"

class LevelWalk {
  public:
    // `most_levels` limits the sequence. Any cell that is large enough counts as reaching `free_rank`.
    LevelWalk(const Bits& everyone, std::vector<Column> columns, int size, bool may_wait, int free_rank,
              int most_levels)
        : tally_(everyone, std::move(columns)), size_(size), free_rank_(free_rank), most_levels_(most_levels),
          may_wait_(may_wait) {
        root_.become(everyone, everyone.count());
        if (may_wait) trees_.emplace(everyone, tally_.columns, size, false);
    }

    bool finds(const Numbers& prefix, const Numbers& others, Clock& clock) {
        std::vector<Word> available(tally_.blocks);
        for (const Numbers* points : {&prefix, &others})
            for (int x : *points) available[x / BLOCK] |= Tally::flag(x);
        levels_.clear();
        return root_.size >> size_ && extends(prefix, available, clock);
    }

  private:
    static constexpr Word EVERY_POINT = ~Word(0);  // no other set has the top bit

    // A node of the trie. It keeps its parts for as long as its level keeps its point.
    struct Node {
        Bits cell;
        int size, split_at, part_count;
        std::vector<Node> parts;      // the first `part_count` are in use
        int shattered, unshattered;   // depths of mistake trees that it is known to have, and to lack
        std::vector<std::pair<std::int64_t, Word>> hopeful;  // by rank: an outlook, and the points found in it

        void become(const Bits& concepts, int count) {
            cell = concepts;
            size = count;
            split_at = -1;
            shattered = 1;
            unshattered = 64;
        }
    };

    // Judges one block of the points that could follow the levels.
    struct Outlook {
        std::int64_t number;
        int block;
        Clock& clock;
        Word branching_points = 0;  // the next points at which some cell that is in use can branch
    };

    Tally tally_;
    const int size_, free_rank_, most_levels_;
    const bool may_wait_;
    std::optional<TreeWalk> trees_;
    Node root_;
    Numbers levels_;
    std::int64_t outlooks_ = 0;

    bool extends(const Numbers& prefix, const std::vector<Word>& available, Clock& clock) {
        const bool forced = levels_.size() < prefix.size();
        for (int block = 0; block < tally_.blocks; block++) {
            if (forced && block != prefix[levels_.size()] / BLOCK) continue;
            Outlook outlook{++outlooks_, block, clock};
            const Word hopeful = hopeful_points(outlook, root_, 0, size_);
            if (hopeful == EVERY_POINT) return true;
            Word following = hopeful & outlook.branching_points & available[block];
            if (forced) following &= Tally::flag(prefix[levels_.size()]);
            for (; following; following &= following - 1) {
                levels_.push_back(block * BLOCK + lowest(following));
                if (extends(prefix, available, clock)) return true;
                levels_.pop_back();
            }
        }
        return false;
    }

    // The next points with which a node that holds 2^rank concepts may still reach the rank.
    Word hopeful_points(Outlook& outlook, Node& node, int level, int rank) {
        if (rank <= free_rank_) return EVERY_POINT;
        auto judge = [&] {
            const bool is_leaf = level == int(levels_.size());
            return is_leaf ? at_next_level(outlook, node, rank) : at_chosen_level(outlook, node, level, rank);
        };
        if (!may_wait_) return judge();  // then no node is met twice
        if (!has_tree(node, rank, outlook.clock)) return 0;
        node.hopeful.resize(size_ + 1);
        if (node.hopeful[rank].first != outlook.number) node.hopeful[rank] = {outlook.number, judge()};
        return node.hopeful[rank].second;
    }

    // No cell's rank is above its Littlestone dimension.
    bool has_tree(Node& node, int depth, Clock& clock) {
        if (node.shattered < depth && depth < node.unshattered)
            (trees_->shatters(node.cell, depth, clock) ? node.shattered : node.unshattered) = depth;
        return depth <= node.shattered;
    }

    // The node reaches the rank if two of its parts reach one less, or if it waits and one part reaches it.
    Word at_chosen_level(Outlook& outlook, Node& node, int level, int rank) {
        // A node that may wait is asked for several ranks, which all use the same parts.
        if (node.split_at != levels_[level]) split(node, levels_[level], may_wait_ ? free_rank_ : rank - 1);
        outlook.clock.spend(10 + tally_.labels * node.cell.words());
        Overlap one_less;
        Word by_waiting = 0;
        for (int i = 0; i < node.part_count; i++) {
            Node& part = node.parts[i];
            const bool is_last_and_alone = i + 1 == node.part_count && !one_less.once;
            if (part.size >> (rank - 1) == 0 || (is_last_and_alone && !may_wait_)) continue;
            const Word points = hopeful_points(outlook, part, level + 1, rank - 1);
            one_less.add(points);
            if (may_wait_ && points && part.size >> rank) by_waiting |= hopeful_points(outlook, part, level + 1, rank);
        }
        return one_less.twice | by_waiting;
    }

    // Keeps the parts that hold 2^rank concepts.
    void split(Node& node, int x, int rank) {
        node.split_at = -1;
        node.part_count = 0;
        for (const Bits& givers : tally_.columns[x]) {
            const int size = node.cell.shared(givers);
            if (size >> rank == 0) continue;
            if (node.part_count == int(node.parts.size())) node.parts.emplace_back();
            Node& part = node.parts[node.part_count++];
            part.become(node.cell, size);
            part.cell &= givers;
        }
        node.split_at = x;
    }

    // The same rule, with each part taken to reach whatever rank its size allows.
    Word at_next_level(Outlook& outlook, const Node& node, int rank) {
        const int levels_left = most_levels_ - int(levels_.size());
        if (rank > levels_left) return 0;
        const Word branching = large_parts(outlook, node, rank - 1).twice;
        outlook.branching_points |= branching;
        if (!may_wait_ || rank == levels_left) return branching;
        return branching | large_parts(outlook, node, rank).once;
    }

    Overlap large_parts(Outlook& outlook, const Node& node, int rank) {
        PointsByLabel large;
        outlook.clock.spend(tally_.count(node.cell, node.size, rank, outlook.block, large));
        Overlap points;
        for (int y = 0; y < tally_.labels; y++) points.add(large[y]);
        return points;
    }
};

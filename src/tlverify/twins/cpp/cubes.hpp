// Twin of refuters/cubes.py: sets of tests on which every pattern of answers occurs.
//
// Each cell of the chosen tests must shatter those to come. A few of the smallest cells are *watched* to rule out
// tests, and once the tests are few, pairs of them. A full set is then tried on all concepts.
#pragma once

#include "bits.hpp"
#include "clock.hpp"

class CubeWalk {
  public:
    CubeWalk(const Bits& everyone, std::vector<Bits> tests, int size)
        : everyone_(everyone), tests_(std::move(tests)), size_(size), levels_(size + 1), passing_(tests_.size()),
          is_given_(tests_.size()) {
        for (const Bits& test : tests_) whole_.insert(whole_.end(), test.data(), test.data() + test.words());
    }

    // Whether some of the other tests extend the forced ones to a shattered set.
    bool finds(const Numbers& forced, const Numbers& others, Clock& clock) {
        forced_ = levels_[0].offered = forced;
        levels_[0].offered.insert(levels_[0].offered.end(), others.begin(), others.end());
        levels_[0].cells = {{everyone_, everyone_.count(), whole_.data()}};
        clock_ = &clock;
        return extends(0);
    }

  private:
    static constexpr int WATCHED_CELLS = 8;
    static constexpr int FEW_TESTS = 256;

    // A small cell numbers its concepts afresh, so that it and the tests on it take fewer words.
    struct Cell {
        Bits concepts;
        int size;
        const Word* tests;  // one after another, in the same numbering

        const Word* test(int t) const { return tests + std::size_t(t) * concepts.words(); }
    };

    struct Pair {
        int first, second;  // in the order in which they are offered
    };

    struct Level {
        int chosen;
        Numbers offered;          // the tests that may be chosen here and below
        std::vector<Pair> pairs;  // those that may be chosen together, by the order of their first tests
        std::vector<Cell> cells;  // those that are watched, the smallest first
        std::vector<Word> renumbered[WATCHED_CELLS];
    };

    const Bits everyone_;
    const std::vector<Bits> tests_;
    const int size_;
    Numbers forced_;
    Clock* clock_ = nullptr;  // of the latest call
    std::vector<Level> levels_;
    std::vector<Word> whole_;
    Numbers passing_, is_given_, members_;  // scratch

    // Whether the offered tests extend the chosen ones to a shattered set.
    bool extends(int depth) {
        if (depth == size_) return is_shattered(everyone_, 0);
        Level &level = levels_[depth], &next = levels_[depth + 1];
        const int need = size_ - depth;
        for (const Cell& cell : level.cells) keep_even_tests(cell, level.offered, 1 << (need - 1));
        const Numbers& offered = level.offered;
        const bool is_forced = depth < int(forced_.size());
        if (!is_forced && need >= 2 && offered.size() <= FEW_TESTS) {
            level.pairs.clear();
            for (std::size_t i = 0; i < offered.size(); i++)
                for (std::size_t j = i + 1; j < offered.size(); j++) level.pairs.push_back({offered[i], offered[j]});
            return extends_by_pairs(depth);
        }
        for (int i = 0; i + need <= int(offered.size()); i++) {
            level.chosen = offered[i];
            if (is_forced && level.chosen != forced_[depth]) return false;
            next.offered.assign(offered.begin() + i + 1, offered.end());
            if (need > 1) watch_halves(level, next, need - 1);  // a full set needs no watched cells
            if (extends(depth + 1)) return true;
        }
        return false;
    }

    // The same, where at least two tests are to come, and every two of them must be one of the level's pairs.
    bool extends_by_pairs(int depth) {
        Level &level = levels_[depth], &next = levels_[depth + 1];
        std::vector<Pair>& pairs = level.pairs;
        const int need = size_ - depth;
        for (const Cell& cell : level.cells) {
            keep_even_pairs(cell, level.offered, pairs, 1 << (need - 2));
            if (int(pairs.size()) < need * (need - 1) / 2) return false;
        }
        for (std::size_t row = 0, end = 0; row < pairs.size(); row = end) {
            level.chosen = pairs[row].first;
            next.offered.clear();
            for (; end < pairs.size() && pairs[end].first == level.chosen; end++)
                next.offered.push_back(pairs[end].second);
            if (need == 2 && extends_by_one_of(next)) return true;
            if (need == 2 || int(next.offered.size()) < need - 1) continue;
            pairs_among(next.offered, pairs, end, next.pairs);
            if (int(next.pairs.size()) < (need - 1) * (need - 2) / 2) continue;
            watch_halves(level, next, need - 1);
            if (extends_by_pairs(depth + 1)) return true;
        }
        return false;
    }

    bool extends_by_one_of(Level& last) {
        for (int t : last.offered) {
            last.chosen = t;
            if (is_shattered(everyone_, 0)) return true;
        }
        return false;
    }

    // Sets `kept` to those of the pairs from `start` on whose tests are both among the given ones.
    void pairs_among(const Numbers& tests, const std::vector<Pair>& pairs, std::size_t start, std::vector<Pair>& kept) {
        kept.resize(pairs.size() - start);
        for (int t : tests) is_given_[t] = 1;
        std::size_t count = 0;
        for (std::size_t i = start; i < pairs.size(); i++) {
            kept[count] = pairs[i];
            count += is_given_[pairs[i].first] & is_given_[pairs[i].second];
        }
        kept.resize(count);
        for (int t : tests) is_given_[t] = 0;
        clock_->spend(pairs.size() - start);
    }

    // Keeps the tests that leave `least` concepts of the cell on both sides.
    void keep_even_tests(const Cell& cell, Numbers& offered, int least) {
        clock_->spend(std::int64_t(offered.size()) * cell.concepts.words());
        auto is_uneven = [&](int t) {
            const int passing = cell.concepts.shared(cell.test(t));
            return std::min(passing, cell.size - passing) < least;
        };
        offered.erase(std::remove_if(offered.begin(), offered.end(), is_uneven), offered.end());
    }

    // Keeps the pairs that leave `least` concepts of the cell with each of their four patterns.
    void keep_even_pairs(const Cell& cell, const Numbers& offered, std::vector<Pair>& pairs, int least) {
        const int words = cell.concepts.words();
        clock_->spend(std::int64_t(pairs.size() + offered.size()) * (2 + words));
        if (words == 1) keep_even_pairs_on<1>(cell, offered, pairs, least);
        else if (words == 2) keep_even_pairs_on<2>(cell, offered, pairs, least);
        else if (words == 3) keep_even_pairs_on<3>(cell, offered, pairs, least);
        else keep_even_pairs_on<0>(cell, offered, pairs, least);
    }

    // `Words` lets the compiler unroll the loops. It is 0 for any number.
    template <int Words>
    void keep_even_pairs_on(const Cell& cell, const Numbers& offered, std::vector<Pair>& pairs, int least) {
        const int words = Words ? Words : cell.concepts.words(), size = cell.size;
        const Word *concepts = cell.concepts.data(), *tests = cell.tests;
        auto passing_both = [&](std::size_t a, std::size_t b) {
            int count = 0;
            for (int w = 0; w < words; w++) count += ones(concepts[w] & tests[a * words + w] & tests[b * words + w]);
            return count;
        };
        for (int t : offered) passing_[t] = passing_both(t, t);
        Pair* kept = pairs.data();
        for (const Pair pair : pairs) {
            const int both = passing_both(pair.first, pair.second);
            const int first = passing_[pair.first] - both, second = passing_[pair.second] - both;
            *kept = pair;
            kept += std::min(std::min(first, second), std::min(both, size - first - second - both)) >= least;
        }
        pairs.resize(kept - pairs.data());
    }

    // Splits the level's cells by its chosen test, and watches the smallest halves at the next.
    void watch_halves(const Level& level, Level& next, int need) {
        const int halves = 2 * int(level.cells.size());
        Word by_size[2 * WATCHED_CELLS];  // a half's size, and below it the half's number
        for (int i = 0; i < halves; i += 2) {
            const Cell& cell = level.cells[i / 2];
            const int inside = cell.concepts.shared(cell.test(level.chosen));
            by_size[i] = Word(inside) << 8 | Word(i);
            by_size[i + 1] = Word(cell.size - inside) << 8 | Word(i + 1);
        }
        std::sort(by_size, by_size + halves);
        next.cells.resize(std::min(halves, WATCHED_CELLS));
        for (int i = 0; i < int(next.cells.size()); i++) {
            const int number = int(by_size[i] & 255);
            Cell& half = next.cells[i] = level.cells[number / 2];
            const Word *test = half.test(level.chosen), flip = number % 2 ? ~Word(0) : 0;
            for (int w = 0; w < half.concepts.words(); w++) half.concepts[w] &= test[w] ^ flip;
            half.size = int(by_size[i] >> 8);
            const bool pays = need > 2 && 4 * words_for(half.size) <= half.concepts.words();
            if (pays && half.size <= 3 * 64) renumber(half, next.offered, next.renumbered[i]);
        }
    }

    void renumber(Cell& cell, const Numbers& offered, std::vector<Word>& room) {
        members_.clear();
        cell.concepts.for_each([&](int c) { members_.push_back(c); });
        const int words = words_for(cell.size);
        room.resize(tests_.size() * words);
        auto renumbered = [&](const Word* set, int w) {
            Word word = 0;
            for (int i = std::min(cell.size, 64 * w + 64) - 1; i >= 64 * w; i--)
                word = 2 * word + (set[members_[i] >> 6] >> (members_[i] & 63) & 1);
            return word;
        };
        Bits concepts(words);
        for (int w = 0; w < words; w++) {
            concepts[w] = renumbered(cell.concepts.data(), w);
            for (int t : offered) room[std::size_t(t) * words + w] = renumbered(cell.test(t), w);
        }
        clock_->spend(std::int64_t(cell.size) * offered.size());
        cell = {concepts, cell.size, room.data()};
    }

    // Whether the cell shatters the tests chosen from this depth on.
    bool is_shattered(const Bits& cell, int depth) {
        clock_->spend(3 * cell.words());
        if (cell.count() >> (size_ - depth) == 0) return false;
        if (depth == size_) return true;
        const Bits& test = tests_[levels_[depth].chosen];
        return is_shattered(cell & test, depth + 1) && is_shattered(cell - test, depth + 1);
    }
};

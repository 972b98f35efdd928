// Twin of `shatters_more` in refuters/cubes.py: sets of tests on which every pattern of answers occurs.
//
// Each cell of the chosen tests must shatter those to come. A few of the smallest cells are *watched* to rule tests
// out, and a full set is then tried on all concepts.
#pragma once

#include <numeric>

#include "bits.hpp"
#include "clock.hpp"

class CubeWalk {
  public:
    // The first `forced` tests must be in the set.
    CubeWalk(const Bits& everyone, const std::vector<Bits>& tests, int forced, int size, Clock& clock)
        : everyone_(everyone), tests_(tests), forced_(forced), size_(size), clock_(clock), levels_(size + 1) {
        for (const Bits& test : tests) whole_.insert(whole_.end(), test.data(), test.data() + test.words());
    }

    bool finds() {
        levels_[0].cells = {{everyone_, everyone_.count(), whole_.data()}};
        levels_[0].offered.resize(tests_.size());
        std::iota(levels_[0].offered.begin(), levels_[0].offered.end(), 0);
        return extends(0);
    }

  private:
    static constexpr int WATCHED_CELLS = 12;

    // A small cell numbers its concepts afresh, so that it and the tests on it take fewer words.
    struct Cell {
        Bits concepts;
        int size;
        const Word* tests;  // one after another, in the same numbering

        const Word* test(int t) const { return tests + std::size_t(t) * concepts.words(); }
    };

    struct Level {
        int chosen;
        Numbers offered;          // the tests that may be chosen here and below
        std::vector<Cell> cells;  // those that are watched, the smallest first
        std::vector<Word> renumbered[WATCHED_CELLS];
    };

    const Bits& everyone_;
    const std::vector<Bits>& tests_;
    const int forced_, size_;
    Clock& clock_;
    std::vector<Level> levels_;
    std::vector<Word> whole_;

    bool extends(int depth) {
        if (depth == size_) return is_shattered(everyone_, 0);
        Level &level = levels_[depth], &next = levels_[depth + 1];
        const int need = size_ - depth;
        for (int i = 0; i + need <= int(level.offered.size()); i++) {
            level.chosen = level.offered[i];
            if (depth < forced_ && level.chosen != depth) return false;
            if (need > 1) {
                next.offered.assign(level.offered.begin() + i + 1, level.offered.end());
                if (!keeps_enough(level, next.offered, need - 1)) continue;
            }
            if (need > 2) watch_halves(level, next, need - 1);
            if (extends(depth + 1)) return true;
        }
        return false;
    }

    // Drops the tests that split a half of a watched cell too unevenly. False if fewer than `need` are left.
    bool keeps_enough(const Level& level, Numbers& offered, int need) {
        int left = int(offered.size());
        for (const Cell& cell : level.cells) {
            const int words = cell.concepts.words(), least = 1 << (need - 1);
            clock_.spend(10 + 2 * std::int64_t(left) * words);
            left = words == 1   ? keep_even<1>(cell, level.chosen, least, offered.data(), left)
                   : words == 2 ? keep_even<2>(cell, level.chosen, least, offered.data(), left)
                                : keep_even<0>(cell, level.chosen, least, offered.data(), left);
            if (left < need) return false;
        }
        offered.resize(left);
        return true;
    }

    // Keeps the tests that leave `least` concepts in each quarter of the cell. `Words` is 0 for any number.
    template <int Words> static int keep_even(const Cell& cell, int chosen, int least, int* offered, int count) {
        const int words = Words ? Words : cell.concepts.words();
        const Word *concepts = cell.concepts.data(), *halving = cell.test(chosen);
        const int inside = cell.concepts.shared(halving), outside = cell.size - inside;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            const Word* test = cell.tests + std::size_t(offered[i]) * words;
            int in = 0, out = 0;
            for (int w = 0; w < words; w++) {
                in += ones(concepts[w] & halving[w] & test[w]);
                out += ones(concepts[w] & ~halving[w] & test[w]);
            }
            offered[kept] = offered[i];
            kept += std::min(std::min(in, inside - in), std::min(out, outside - out)) >= least;
        }
        return kept;
    }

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
            const int words = half.concepts.words(), fewer = words_for(half.size);
            const bool pays = need > 2 && (words > 2 || next.offered.size() > 24);
            if (fewer <= 2 && fewer < words && pays) renumber(half, next.offered, next.renumbered[i]);
        }
    }

    void renumber(Cell& cell, const Numbers& offered, std::vector<Word>& room) {
        int members[128], count = 0;
        cell.concepts.for_each([&](int c) { members[count++] = c; });
        const int words = words_for(count);
        room.resize(tests_.size() * words);
        auto renumbered = [&](const Word* set, int w) {
            Word word = 0;
            for (int i = std::min(count, 64 * w + 64) - 1; i >= 64 * w; i--)
                word = 2 * word + (set[members[i] >> 6] >> (members[i] & 63) & 1);
            return word;
        };
        Bits concepts(words);
        for (int w = 0; w < words; w++) {
            concepts[w] = renumbered(cell.concepts.data(), w);
            for (int t : offered) room[std::size_t(t) * words + w] = renumbered(cell.test(t), w);
        }
        clock_.spend(std::int64_t(count) * offered.size());
        cell = {concepts, count, room.data()};
    }

    // Whether the cell shatters the tests chosen from this depth on.
    bool is_shattered(const Bits& cell, int depth) {
        clock_.spend(3 * cell.words());
        if (cell.count() >> (size_ - depth) == 0) return false;
        if (depth == size_) return true;
        const Bits& test = tests_[levels_[depth].chosen];
        return is_shattered(cell & test, depth + 1) && is_shattered(cell - test, depth + 1);
    }
};

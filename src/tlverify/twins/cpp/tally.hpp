// Twin of refuters/tally.py: finds, for many points at once, the labels that many concepts of a cell give.
//
// The points stand in *blocks* of 63, so that a set of them is one word with its top bit to spare.
#pragma once

#include <array>
#include <stdexcept>

#include "bits.hpp"

constexpr int BLOCK = 63;
constexpr int MOST_LABELS = 16;

using PointsByLabel = std::array<Word, MOST_LABELS>;

class Tally {
  public:
    const std::vector<Column> columns;
    const int blocks;
    int labels = 2;  // the most that a point has, and at least two

    Tally(const Bits& everyone, std::vector<Column> given)
        : columns(std::move(given)), blocks(int(columns.size()) / BLOCK + 1), concepts_(everyone.count()) {
        for (const Column& column : columns) labels = std::max(labels, int(column.size()));
        if (labels > MOST_LABELS) throw std::invalid_argument("a point has too many labels");
        rows_.resize(std::size_t(blocks) * labels * concepts_);
        for (int x = 0; x < int(columns.size()); x++)
            for (int y = 0; y < int(columns[x].size()); y++)
                columns[x][y].for_each([&](int c) { rows_[row_start(x / BLOCK, y) + c] |= flag(x); });
    }

    // The set that holds x alone, within its block.
    static Word flag(int x) { return Word(1) << x % BLOCK; }

    // For each y, sets large[y] to the points of the block whose y-th label 2^rank concepts of the cell give.
    // `size` is that of the cell. Returns the steps that this took.
    int count(const Bits& cell, int size, int rank, int block, PointsByLabel& large) {
        const int first = block * BLOCK, points = std::min(BLOCK, int(columns.size()) - first);
        const std::int64_t by_rows = std::int64_t(size) * (rank + 1), by_columns = points * cell.words();
        if (rank > 4 || by_rows > by_columns) {
            large.fill(0);
            for (int x = first; x < first + points; x++)
                for (int y = 0; y < int(columns[x].size()); y++)
                    if (cell.shared(columns[x][y]) >> rank) large[y] |= flag(x);
            return int(by_columns) * labels;
        }
        list_members(cell, size);
        for (int y = 0; y < labels; y++) {
            const Word* rows = &rows_[row_start(block, y)];
            large[y] = rank == 0   ? overflows<0>(rows)
                       : rank == 1 ? overflows<1>(rows)
                       : rank == 2 ? overflows<2>(rows)
                       : rank == 3 ? overflows<3>(rows)
                                   : overflows<4>(rows);
        }
        return int(by_rows) * labels + cell.words();
    }

  private:
    const int concepts_;
    std::vector<Word> rows_;  // by block, label and concept: the points where the concept gives that label
    Numbers members_, filled_words_;

    std::size_t row_start(int block, int y) const { return (std::size_t(block) * labels + y) * concepts_; }

    // Most words of a small cell are empty. Skipping them without a branch is far quicker than guessing wrongly.
    void list_members(const Bits& cell, int size) {
        filled_words_.resize(cell.words());
        members_.resize(size);
        int filled = 0, listed = 0;
        for (int w = 0; w < cell.words(); w++) {
            filled_words_[filled] = w;
            filled += cell[w] != 0;
        }
        for (int i = 0; i < filled; i++)
            for (Word rest = cell[filled_words_[i]]; rest; rest &= rest - 1)
                members_[listed++] = 64 * filled_words_[i] + lowest(rest);
    }

    // Adds up the members' rows in a binary counter for each point, and returns the points that reach 2^Rank.
    template <int Rank> Word overflows(const Word* rows) const {
        Word digits[Rank + 1] = {}, reached = 0;
        for (int c : members_) {
            Word carry = rows[c];
            for (int i = 0; i < Rank; i++) {
                const Word both = digits[i] & carry;
                digits[i] ^= carry;
                carry = both;
            }
            reached |= carry;
        }
        return reached;
    }
};

// Of some sets of points, the points that are in at least one, and those that are in at least two.
struct Overlap {
    Word once = 0, twice = 0;

    void add(Word points) {
        twice |= once & points;
        once |= points;
    }
};

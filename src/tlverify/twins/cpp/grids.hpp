// Twin of refuters/grids.py: sets of points whose patterns hold a Natarajan cube, or a pseudo-cube.
//
// The patterns on the chosen points and one more are the places of a *grid*, with an axis for each point. A place is
// *marked* with the next points at which enough concepts have its pattern. A point may come next only if its marks
// hold a smaller witness.
#pragma once

#include "clock.hpp"
#include "tally.hpp"

class GridWalk {
  public:
    GridWalk(const Bits& everyone, std::vector<Column> columns, int size, bool natarajan)
        : tally_(everyone, std::move(columns)), labels_(tally_.labels), size_(size), natarajan_(natarajan),
          levels_(size) {
        levels_[0].cells = {{0, everyone}};
        int places = 1;
        for (Level& level : levels_) {
            places *= labels_;
            level.grids.assign(tally_.blocks, Grid(places));
        }
        scratch_.resize(places);
    }

    bool finds(const Numbers& prefix, const Numbers& others, Clock& clock) {
        Numbers points = prefix;
        points.insert(points.end(), others.begin(), others.end());
        return extends(0, points, prefix, clock);
    }

  private:
    using Grid = std::vector<Word>;

    struct Cell {
        int pattern;  // its labels, as the digits of a number
        Bits concepts;
    };
    struct Level {
        std::vector<Cell> cells;
        std::vector<Grid> grids;  // one for each block of points
    };

    Tally tally_;
    const int labels_, size_;
    const bool natarajan_;
    std::vector<Level> levels_;
    Grid scratch_;

    bool extends(int depth, const Numbers& offered, const Numbers& prefix, Clock& clock) {
        const Numbers points = viable(depth, offered, clock);
        for (int i = 0; i + size_ - depth <= int(points.size()); i++) {
            if (depth < int(prefix.size()) && points[i] != prefix[depth]) return false;
            if (depth + 1 == size_) return true;
            refine(depth, points[i]);
            if (extends(depth + 1, Numbers(points.begin() + i + 1, points.end()), prefix, clock)) return true;
        }
        return false;
    }

    // Marks the grids of this depth, and returns the offered points that may come next.
    Numbers viable(int depth, const Numbers& offered, Clock& clock) {
        std::vector<Word> wanted(tally_.blocks);
        for (int x : offered) wanted[x / BLOCK] |= Tally::flag(x);
        for (int block = 0; block < tally_.blocks; block++) {
            if (!wanted[block]) continue;
            Grid& grid = levels_[depth].grids[block];
            std::fill(grid.begin(), grid.end(), 0);
            for (const Cell& cell : levels_[depth].cells) {
                PointsByLabel large;
                clock.spend(tally_.count(cell.concepts, cell.concepts.count(), size_ - depth - 1, block, large));
                for (int y = 0; y < labels_; y++) grid[cell.pattern * labels_ + y] = large[y] & wanted[block];
            }
            wanted[block] = natarajan_ ? in_cubes(grid.data(), int(grid.size()), wanted[block], scratch_.data(), clock)
                                       : in_pseudo_cubes(grid, clock);
        }
        Numbers kept;
        for (int x : offered)
            if (wanted[x / BLOCK] & Tally::flag(x)) kept.push_back(x);
        return kept;
    }

    // The cells of the next depth are the places that x marks.
    void refine(int depth, int x) {
        const Grid& grid = levels_[depth].grids[x / BLOCK];
        std::vector<Cell>& refined = levels_[depth + 1].cells;
        refined.clear();
        for (const Cell& cell : levels_[depth].cells)
            for (int y = 0, place = cell.pattern * labels_; y < labels_; y++, place++)
                if (grid[place] & Tally::flag(x)) refined.push_back({place, cell.concepts & tally_.columns[x][y]});
    }

    // Those wanted points whose marks hold a cube: two labels of the first axis, and a cube that goes with both.
    Word in_cubes(const Word* grid, int places, Word wanted, Word* room, Clock& clock) const {
        if (places == 1) return grid[0] & wanted;
        const int slice = places / labels_;
        Word found = 0;
        clock.spend(std::int64_t(places) * labels_);
        for (int f = 0; f < labels_; f++)
            for (int g = 0; g < f; g++) {
                Overlap marks;
                for (int i = 0; i < slice; i++) marks.add(room[i] = grid[f * slice + i] & grid[g * slice + i]);
                const Word hopeful = (slice == 1 ? marks.once : marks.twice) & wanted & ~found;
                if (hopeful) found |= in_cubes(room, slice, hopeful, room + slice, clock);
            }
        return found;
    }

    // Removes each mark that is alone on a line of the grid, until none is. Returns the points that have marks left.
    Word in_pseudo_cubes(Grid& grid, Clock& clock) const {
        const int places = int(grid.size());
        Word removed, left = 0;
        do {
            removed = 0;
            for (int stride = 1; stride < places; stride *= labels_) {
                clock.spend(2 * places);
                left = 0;
                for (int start = 0; start < places; start += stride * labels_)
                    for (int first = start; first < start + stride; first++) {
                        Overlap line;
                        for (int y = 0; y < labels_; y++) line.add(grid[first + y * stride]);
                        for (int y = 0; y < labels_; y++) grid[first + y * stride] &= line.twice;
                        removed |= line.once & ~line.twice;
                        left |= line.twice;
                    }
                if (!left) return 0;
            }
        } while (removed);
        return left;
    }
};

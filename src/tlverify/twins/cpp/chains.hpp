// Twin of refuters/chains.py, which says what a move, an open label, a probe and a height are.
#pragma once

#include <optional>

#include "clock.hpp"
#include "memo.hpp"

class Heights {
  public:
    std::int64_t allowance;  // how many more it may work out

    Heights(std::vector<Bits> sets, bool may_empty, std::int64_t allowance)
        : allowance(allowance), sets_(std::move(sets)), may_empty_(may_empty) {}

    // The height, or once the allowance is spent a larger number.
    int at_most(const Bits& whole, Clock& clock) {
        if (const int* known = known_.find({0, whole})) return *known;
        if (--allowance < 0) return whole.count();
        clock.spend(std::int64_t(sets_.size()) * (10 + whole.words()));
        int height = 0;
        for (const Bits& each : sets_)
            if (!whole.within(each) && (may_empty_ || whole.shared(each)))
                height = std::max(height, 1 + at_most(whole & each, clock));
        return known_.add({0, whole}, height);
    }

  private:
    const std::vector<Bits> sets_;
    const bool may_empty_;
    Memo<int> known_;
};

class ChainWalk {
  public:
    // The last three are as in the reference. In a class that is not sparse, `failures_before_heights` is -1.
    ChainWalk(const Bits& everyone, const std::vector<Column>& columns, int size, int longest_probe,
              int failures_before_heights, int heights_a_failure)
        : everyone_(everyone), size_(size), longest_probe_(longest_probe),
          failures_before_heights_(failures_before_heights), heights_a_failure_(heights_a_failure) {
        for (const Column& column : columns) {
            first_label_.push_back(int(givers_.size()));
            givers_.insert(givers_.end(), column.begin(), column.end());
        }
        first_label_.push_back(int(givers_.size()));
        words_ = words_for(givers_.size());
        rows_.resize(std::size_t(everyone.count()) * words_);
        every_label_ = rare_ = Bits(words_);
        for (int y = 0; y < int(givers_.size()); y++) {
            every_label_.add(y);
            givers_[y].for_each([&](int c) { rows_[std::size_t(c) * words_ + y / 64] |= Word(1) << y % 64; });
        }
    }

    bool finds(const Numbers& prefix, const Numbers&, Clock& clock) {
        prefix_ = prefix;
        in_prefix_ = {};
        return has_chain(everyone_, every_label_, size_, clock);
    }

  private:
    struct Move {
        int staying, point, f;  // `staying` is how many concepts do
    };

    // What is known of a cell: its dividing labels, and then one record after another. A record is a word with
    // 2 * moves, plus 1 if there is a chain of so many, and then the open labels for which that was found.
    using Records = std::vector<Word>;

    const Bits everyone_;
    const int size_, longest_probe_;
    const std::int64_t failures_before_heights_, heights_a_failure_;
    std::int64_t failures_ = 0;
    int words_;  // of a set of labels
    std::vector<Bits> givers_;
    Numbers first_label_, prefix_, giving_;
    std::vector<Word> rows_;
    Bits every_label_, rare_;
    Memo<Records> in_prefix_, after_prefix_;  // only the second is the same for every case
    std::optional<Heights> of_cells_, of_labels_;

    const Word* row(int c) const { return &rows_[std::size_t(c) * words_]; }
    bool is_forced(int need) const { return size_ - need < int(prefix_.size()); }
    Memo<Records>& memo(int need) { return is_forced(need) ? in_prefix_ : after_prefix_; }

    Records& records_of(const Bits& cell, int need) {
        const Key key(is_forced(need) ? need : 0, cell);
        if (Records* known = memo(need).find(key)) return *known;
        Bits some(words_), all = every_label_;
        cell.for_each([&](int c) {
            for (int w = 0; w < words_; w++) some[w] |= row(c)[w], all[w] &= row(c)[w];
        });
        some -= all;
        return memo(need).add(key, Records(some.data(), some.data() + words_), 32 + sizeof(Word) * words_);
    }

    bool has_chain(const Bits& cell, Bits open, int need, Clock& clock) {
        if (need == 0) return true;
        const Records& records = records_of(cell, need);
        clock.spend(20 + cell.words() + records.size());
        for (int w = 0; w < words_; w++) open[w] &= records[w];
        for (std::size_t at = words_; at < records.size(); at += 1 + words_) {
            const int moves = int(records[at] / 2);
            const Word* were = &records[at + 1];
            if (records[at] % 2 == 0 && need >= moves && Bits::is_subset(open.data(), were, words_)) return false;
            if (records[at] % 2 == 1 && need <= moves && Bits::is_subset(were, open.data(), words_)) return true;
        }
        if (!has_room(cell, open, need, clock)) return false;
        const bool found = has_move(cell, open, need, clock);
        Records& known = records_of(cell, need);  // the memo may have moved
        known.push_back(2 * Word(need) + found);
        known.insert(known.end(), open.data(), open.data() + words_);
        memo(need).count_bytes(2 * sizeof(Word) * (1 + words_));
        return found;
    }

    bool has_move(const Bits& cell, const Bits& open, int need, Clock& clock) {
        const std::vector<Move> moves = moves_from(cell, open, need, clock);
        for (auto move = moves.begin(); move != moves.end(); move++) {
            const Bits staying = cell & givers_[move->f];
            const bool probes = need <= longest_probe_ && !of_cells_;
            if (probes && !has_chain(staying, every_label_, need - 1, clock)) continue;
            const Bits usable = open & Bits(records_of(staying, need - 1).data(), words_);
            if (!has_labels_for(staying, usable, need - 1, clock)) continue;
            Bits leaving = may_leave(cell, open, *move);
            // Each earlier move has failed, or was sure to. With the same concept leaving, a smaller cell fails too.
            for (auto failed = moves.begin(); failed != move; failed++)
                if (staying.within(givers_[failed->f])) leaving -= may_leave(cell, open, *failed);
            clock.spend(move - moves.begin() + 4 * cell.words());
            if (follows_one_of(leaving, staying, usable, need - 1, clock)) return true;
        }
        note_failure();
        return false;
    }

    // Whether `need` moves can be made once one of these concepts has left.
    bool follows_one_of(const Bits& leaving, const Bits& staying, const Bits& open, int need, Clock& clock) {
        std::vector<std::pair<int, int>> by_labels;  // those that leave most labels open come first
        leaving.for_each([&](int c) {
            if (const int count = open.shared(row(c)); count >= need) by_labels.push_back({-count, c});
        });
        std::sort(by_labels.begin(), by_labels.end());
        for (const auto& [count, c] : by_labels)
            if (has_chain(staying, open & Bits(row(c), words_), need, clock)) return true;
        return false;
    }

    // The labels f that enough concepts give and that have an open g beside them, the commonest first.
    std::vector<Move> moves_from(const Bits& cell, const Bits& open, int need, Clock& clock) const {
        const int first = is_forced(need) ? prefix_[size_ - need] : 0;
        const int end = is_forced(need) ? first + 1 : int(first_label_.size()) - 1;
        std::vector<Move> moves;
        clock.spend(std::int64_t(givers_.size()) * cell.words());
        for (int x = first; x < end; x++) {
            int choices_of_g = 0;
            for (int g = first_label_[x]; g < first_label_[x + 1]; g++) choices_of_g += open.has(g);
            for (int f = first_label_[x]; f < first_label_[x + 1] && choices_of_g; f++)
                if (choices_of_g > open.has(f))
                    if (const int staying = cell.shared(givers_[f]); staying >= need) moves.push_back({staying, x, f});
        }
        std::sort(moves.begin(), moves.end(), [](auto& a, auto& b) { return a.staying > b.staying; });
        return moves;
    }

    Bits may_leave(const Bits& cell, const Bits& open, const Move& move) const {
        Bits with_g(cell.words());
        for (int g = first_label_[move.point]; g < first_label_[move.point + 1]; g++)
            if (g != move.f && open.has(g)) with_g |= givers_[g];
        return with_g &= cell;
    }

    // This and the next are false only if counting rules out so many moves.
    bool has_labels_for(const Bits& cell, const Bits& open, int need, Clock& clock) {
        if (open.count() < need) return false;
        if (!of_cells_) return true;
        const int with_rare_f = std::min(of_cells_->at_most(cell, clock), (open - rare_).count());
        return with_rare_f + of_labels_->at_most(open & rare_, clock) >= need;
    }

    bool has_room(const Bits& cell, const Bits& open, int need, Clock& clock) {
        if (cell.count() <= need || !has_labels_for(cell, open, need, clock)) return false;
        // For each k, the first need - k + 1 concepts of the chain give at least k open labels.
        giving_.assign(need + 1, 0);
        cell.for_each([&](int c) { giving_[std::min(need, open.shared(row(c)))]++; });
        clock.spend(std::int64_t(cell.count()) * words_);
        for (int k = need, concepts = 0; k > 0; k--)
            if ((concepts += giving_[k]) < need - k + 1) return false;
        return true;
    }

    // In a sparse class that proves hard, heights take the place of probes for as long as they are cheap.
    void note_failure() {
        if (of_cells_ && std::min(of_cells_->allowance, of_labels_->allowance) <= 0) of_cells_.reset();
        if (of_cells_) of_cells_->allowance += heights_a_failure_, of_labels_->allowance += heights_a_failure_;
        if (++failures_ == failures_before_heights_) start_using_heights();
    }

    void start_using_heights() {
        std::vector<Bits> rare_givers, rows;
        for (int x = 0; x + 1 < int(first_label_.size()); x++) {
            int commonest = first_label_[x];
            for (int y = commonest; y < first_label_[x + 1]; y++)
                if (givers_[y].count() > givers_[commonest].count()) commonest = y;
            for (int y = first_label_[x]; y < first_label_[x + 1]; y++)
                if (y != commonest) rare_.add(y);
        }
        rare_.for_each([&](int y) { rare_givers.push_back(givers_[y]); });
        everyone_.for_each([&](int c) { rows.emplace_back(row(c), words_); });
        of_labels_.emplace(std::move(rows), true, failures_ * heights_a_failure_);
        of_cells_.emplace(std::move(rare_givers), false, failures_ * heights_a_failure_);
    }
};

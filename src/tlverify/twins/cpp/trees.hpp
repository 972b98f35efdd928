// Twin of refuters/trees.py: a cell shatters a tree of depth d if two answers to some question leave depth d - 1.
#pragma once

#include <numeric>

#include "clock.hpp"
#include "memo.hpp"

class TreeWalk {
  public:
    // With `loss`, each label is a question of its own, whose answers are "it" and "any other".
    TreeWalk(const Bits& everyone, const std::vector<Column>& columns, int size, bool loss)
        : everyone_(everyone), size_(size), loss_(loss) {
        for (int x = 0; x < int(columns.size()); x++)
            for (const Bits& givers : columns[x]) labels_.push_back({x, givers});
        every_label_.resize(labels_.size());
        std::iota(every_label_.begin(), every_label_.end(), 0);
    }

    bool finds(const Numbers& prefix, const Numbers&, Clock& clock) {
        return has_root(everyone_, size_, every_label_, prefix.empty() ? ANY_POINT : prefix[0], clock);
    }

    bool shatters(const Bits& cell, int depth, Clock& clock) { return shatters(cell, depth, every_label_, clock); }

  private:
    static constexpr int ANY_POINT = -1;

    struct Label {
        int point;
        Bits givers;
    };
    struct Answer {
        int size, label;
        bool gives;
    };
    struct Question {
        int evenness;     // the size of its second largest answer
        int first, last;  // of its answers, which are in rising order of size
    };

    const Bits everyone_;
    const int size_;
    const bool loss_;
    std::vector<Label> labels_;
    Numbers every_label_, filled_words_;
    Memo<bool> known_;

    // `labels` holds all that two concepts of the cell give and two do not. No other is of use at a depth above 1.
    bool shatters(const Bits& cell, int depth, const Numbers& labels, Clock& clock) {
        if (cell.count() >> depth == 0) return false;
        if (depth <= 1) return true;
        if (depth == 2) return has_root(cell, depth, labels, ANY_POINT, clock);  // too quick to remember
        if (const bool* known = known_.find({depth, cell})) return *known;
        return known_.add({depth, cell}, has_root(cell, depth, labels, ANY_POINT, clock));
    }

    bool has_root(const Bits& cell, int depth, const Numbers& labels, int point, Clock& clock) {
        Numbers useful;
        std::vector<Answer> answers, failed;
        list_answers(cell, 1 << (depth - 1), labels, useful, answers, clock);
        for (const Question& question : questions_among(answers)) {
            if (point != ANY_POINT && point != labels_[answers[question.first].label].point) continue;
            int deep = 0;
            for (int i = question.first; i <= question.last && (deep || i < question.last); i++) {
                const Bits& givers = labels_[answers[i].label].givers;
                const Bits part = answers[i].gives ? cell & givers : cell - givers;
                clock.spend(3 * cell.words() + 2 * failed.size());
                if (std::any_of(failed.begin(), failed.end(), [&](const Answer& a) { return all_give(part, a); }))
                    continue;
                if (!shatters(part, depth - 1, useful, clock)) failed.push_back(answers[i]);
                else if (++deep == 2) return true;
            }
        }
        return false;
    }

    bool all_give(const Bits& part, const Answer& answer) const {
        const Bits& givers = labels_[answer.label].givers;
        return answer.gives ? part.within(givers) : part.shared(givers) == 0;
    }

    // Lists the answers that leave `least` concepts and rule out as many.
    void list_answers(const Bits& cell, int least, const Numbers& labels, Numbers& useful, std::vector<Answer>& answers,
                      Clock& clock) {
        filled_words_.clear();
        for (int w = 0; w < cell.words(); w++)
            if (cell[w]) filled_words_.push_back(w);
        clock.spend(std::int64_t(labels.size()) * (filled_words_.size() + 2));
        const int size = cell.count();
        useful.reserve(labels.size());
        for (int y : labels) {
            int giving = 0;
            for (int w : filled_words_) giving += ones(cell[w] & labels_[y].givers[w]);
            const int smaller_side = std::min(giving, size - giving);
            if (smaller_side >= 2) useful.push_back(y);
            if (smaller_side < least) continue;
            answers.push_back({giving, y, true});
            if (loss_) answers.push_back({size - giving, y, false});
        }
    }

    // The questions that have two of the answers, the most even first.
    std::vector<Question> questions_among(std::vector<Answer>& answers) const {
        auto asked = [&](int i) { return loss_ ? answers[i].label : labels_[answers[i].label].point; };
        std::vector<Question> questions;
        for (int first = 0, end = 0; first < int(answers.size()); first = end) {
            while (end < int(answers.size()) && asked(end) == asked(first)) end++;
            if (end - first < 2) continue;
            std::sort(answers.begin() + first, answers.begin() + end, [](auto& a, auto& b) { return a.size < b.size; });
            questions.push_back({answers[end - 2].size, first, end - 1});
        }
        std::sort(questions.begin(), questions.end(), [](auto& a, auto& b) { return a.evenness > b.evenness; });
        return questions;
    }
};

// A set of concepts or of labels. The Python checker uses its integers for these.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>
#ifdef _MSC_VER
#include <intrin.h>
#endif

using Word = std::uint64_t;
using Numbers = std::vector<int>;

inline int ones(Word word) {
#ifdef _MSC_VER
    return int(__popcnt64(word));
#else
    return __builtin_popcountll(word);
#endif
}

// The position of the lowest one of a word that is not 0.
inline int lowest(Word word) { return ones(~word & (word - 1)); }

inline int words_for(std::size_t members) { return int((members + 63) / 64); }

// Two sets in one operation must have the same number of words.
class Bits {
  public:
    explicit Bits(int words = 0) { std::fill_n(resize(words), words, Word(0)); }
    Bits(const Word* source, int words) { assign(words, [&](int i) { return source[i]; }); }
    Bits(const Bits& other) : Bits(other.data_, other.words_) {}
    Bits& operator=(const Bits& other) { return assign(other.words_, [&](int i) { return other[i]; }); }
    ~Bits() { release(); }

    int words() const { return words_; }
    const Word* data() const { return data_; }
    Word operator[](int i) const { return data_[i]; }
    Word& operator[](int i) { return data_[i]; }

    bool has(int member) const { return data_[member / 64] >> (member % 64) & 1; }
    void add(int member) { data_[member / 64] |= Word(1) << (member % 64); }

    Bits operator&(const Bits& other) const { return of(words_, [&](int i) { return data_[i] & other[i]; }); }
    Bits operator-(const Bits& other) const { return of(words_, [&](int i) { return data_[i] & ~other[i]; }); }
    Bits& operator&=(const Bits& other) { return assign(words_, [&](int i) { return data_[i] & other[i]; }); }
    Bits& operator-=(const Bits& other) { return assign(words_, [&](int i) { return data_[i] & ~other[i]; }); }
    Bits& operator|=(const Bits& other) { return assign(words_, [&](int i) { return data_[i] | other[i]; }); }

    int count() const { return shared(data_); }

    // The size of the intersection.
    int shared(const Word* other) const {
        int total = 0;
        for (int i = 0; i < words_; i++) total += ones(data_[i] & other[i]);
        return total;
    }
    int shared(const Bits& other) const { return shared(other.data_); }

    bool within(const Bits& other) const { return is_subset(data_, other.data_, words_); }

    static bool is_subset(const Word* part, const Word* whole, int words) {
        for (int i = 0; i < words; i++)
            if (part[i] & ~whole[i]) return false;
        return true;
    }

    template <class Visit> void for_each(Visit visit) const {
        for (int i = 0; i < words_; i++)
            for (Word rest = data_[i]; rest; rest &= rest - 1) visit(64 * i + lowest(rest));
    }

  private:
    static constexpr int LOCAL_WORDS = 32;  // up to so many take no memory from the heap
    int words_ = 0;
    Word* data_ = local_;
    Word local_[LOCAL_WORDS];

    template <class WordAt> static Bits of(int words, WordAt word_at) {
        Bits made;
        made.assign(words, word_at);
        return made;
    }

    template <class WordAt> Bits& assign(int words, WordAt word_at) {
        Word* target = resize(words);
        for (int i = 0; i < words; i++) target[i] = word_at(i);
        return *this;
    }

    // Keeps the contents only if the number of words stays the same.
    Word* resize(int words) {
        if (words != words_) {
            Word* room = words > LOCAL_WORDS ? new Word[words] : local_;
            release();
            data_ = room;
            words_ = words;
        }
        return data_;
    }

    void release() {
        if (data_ != local_) delete[] data_;
    }
};

using Column = std::vector<Bits>;  // for some labels of one point, the concepts that give each

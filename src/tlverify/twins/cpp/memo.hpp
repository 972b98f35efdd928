// A dictionary from a tag and some words to a value. It compares whole keys: a hash only says where to look.
#pragma once

#include "bits.hpp"

// For tests, which could not otherwise fill a memo or make hashes collide. It changes no verdict.
inline bool memos_strained = false;

struct Key {
    int tag;
    const Word* words;
    int length;

    Key(int tag, const Word* words, int length) : tag(tag), words(words), length(length) {}
    Key(int tag, const Bits& set) : Key(tag, set.data(), set.words()) {}
};

// A pointer or reference to a value lasts only until the next `add`, which may move the values or forget them all.
template <class Value> class Memo {
  public:
    Value* find(const Key& key) {
        const Slot& slot = slot_of(key, hash_of(key));
        return slot.entry ? &entries_[slot.entry - 1].value : nullptr;
    }

    // The key must be new. `bytes` is whatever else the value takes.
    Value& add(const Key& key, Value value, std::size_t bytes = 0) {
        if (bytes_ > (memos_strained ? 20'000 : MOST_BYTES)) *this = Memo();
        if (2 * entries_.size() >= slots_.size()) grow();
        entries_.push_back({key.tag, key.length, keys_.size(), std::move(value)});
        keys_.insert(keys_.end(), key.words, key.words + key.length);
        const std::uint32_t hash = hash_of(key);
        slot_of(key, hash) = {hash, std::uint32_t(entries_.size())};
        count_bytes(bytes + sizeof(Entry) + 4 * sizeof(Slot) + sizeof(Word) * key.length);
        return entries_.back().value;
    }

    void count_bytes(std::size_t bytes) { bytes_ += bytes; }

  private:
    static constexpr std::size_t MOST_BYTES = 300'000'000;

    struct Entry {
        int tag, length;
        std::size_t start;  // of its words in `keys_`
        Value value;
    };
    struct Slot {
        std::uint32_t hash = 0, entry = 0;  // entries count from 1, and 0 means that the slot is free
    };

    std::vector<Entry> entries_;
    std::vector<Word> keys_;
    std::vector<Slot> slots_ = std::vector<Slot>(16);  // a power of two, at most half of them in use
    std::size_t bytes_ = 0;

    static std::uint32_t hash_of(const Key& key) {
        if (memos_strained) return 0;
        Word hash = Word(key.tag);
        for (int i = 0; i < key.length; i++) hash = ((hash << 23 | hash >> 41) + key.words[i]) * 0x9E3779B97F4A7C15u;
        return std::uint32_t((hash ^ hash >> 32) * 0xD6E8FEB86659FD93u >> 32);
    }

    bool is_entry_of(const Key& key, const Entry& entry) const {
        if (entry.tag != key.tag || entry.length != key.length) return false;
        return std::equal(key.words, key.words + key.length, keys_.data() + entry.start);
    }

    // The slot that holds the key, or else the free one where it belongs.
    Slot& slot_of(const Key& key, std::uint32_t hash) {
        for (std::size_t place = hash;; place++) {
            Slot& slot = slots_[place & (slots_.size() - 1)];
            if (!slot.entry || (slot.hash == hash && is_entry_of(key, entries_[slot.entry - 1]))) return slot;
        }
    }

    void grow() {
        std::vector<Slot> larger(2 * slots_.size());
        for (const Slot& slot : slots_) {
            std::size_t place = slot.hash;
            while (slot.entry && larger[place & (larger.size() - 1)].entry) place++;
            if (slot.entry) larger[place & (larger.size() - 1)] = slot;
        }
        slots_.swap(larger);
    }
};

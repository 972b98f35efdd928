/* Counts the ones of a word: by one instruction where the processor has it, and by arithmetic elsewhere. */
#ifndef TLVERIFY_POPCOUNT_H
#define TLVERIFY_POPCOUNT_H

#include <stdint.h>

static inline int64_t tlverify_portable_popcount(uint64_t word) {
    word -= (word >> 1) & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + ((word >> 2) & 0x3333333333333333u);
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu;
    return (int64_t)((word * 0x0101010101010101u) >> 56);
}

static inline int64_t tlverify_popcount(uint64_t word) {
#if defined(__GNUC__) && defined(__x86_64__) && !defined(__POPCNT__) && !defined(_MSC_VER)
    /* The first x86-64 processors lack the instruction, so -mpopcnt could crash. Asking costs one foreseen branch. */
    if (__builtin_expect(__builtin_cpu_supports("popcnt") != 0, 1)) {
        __asm__ volatile("popcnt %0, %0" : "+r"(word) : : "cc");
        return (int64_t)word;
    }
    return tlverify_portable_popcount(word);
#elif defined(__GNUC__)
    return __builtin_popcountll(word);
#else
    return tlverify_portable_popcount(word);
#endif
}

#endif

# The C types of climb.py.

cimport cython

from .machine cimport ALL_ONES, STEPS_BETWEEN_TICKS, Int, Numbers, Word, Words
from .machine cimport bit, borrow_numbers, borrow_words, hash_of, lowest, new_numbers, new_words, popcount

cdef Int LONGEST_PROBE, FAILURES_BEFORE_PROBES, FAILURES_BEFORE_HEIGHTS, HEIGHTS_A_FAILURE, FIRST_SLOTS
cdef Int CHOICE_BITS, KEY, START, USED, ROOM, ENTRY
cdef Int ENTRIES, SLOTS, HEAP_TOP, FAILURES, CASES, HEIGHTS, CELL_HEIGHT, LABEL_HEIGHT, UNKNOWN, FAILS, HOLDS


@cython.final
cdef class ChainSearch:
    cdef list held
    cdef object tick
    cdef Int steps, next_tick, size, concepts, labels, words, label_words, forced, most_entries, heap_size, queued
    cdef bint is_sparse
    cdef Numbers first_label, point_of, prefix, moves, chain, counts, slots, entries, queues, giving
    cdef Words givers, rare, rows, heap, cells, opens, leaving, usable, common, shrunk

    @cython.locals(concept=Int)
    cdef bint run(self) except -1 nogil

    @cython.locals(label=Int, w=Int, rest=Word)
    cdef int fill_rows(self) except -1 nogil

    cdef inline int spend(self, Int steps) except -1 nogil

    cdef int look_at_clock(self) except -1 with gil

    @cython.locals(entry=Int, w=Int, known=Int, queued=Int, found=bint)
    cdef bint has_chain(self, Int level, bint probing) except -1 nogil

    @cython.locals(first=Int, end=Int, last=Int, f=Int)
    cdef bint has_move(self, Int level, bint probing) except -1 nogil

    @cython.locals(first=Int, w=Int, rest=Word, concept=Int, left_open=Int, last=Int)
    cdef bint follows_a_concept(self, Int level, bint probing) except -1 nogil

    @cython.locals(w=Int, staying=Word)
    cdef inline void narrow_cell(self, Int level, Int f) noexcept nogil

    @cython.locals(w=Int, left_open=Word)
    cdef inline void close_labels(self, Int level, Int concept) noexcept nogil

    @cython.locals(w=Int)
    cdef inline void open_every_label(self, Int level) noexcept nogil

    @cython.locals(is_open=Int)
    cdef inline Int is_open(self, Int level, Int label) noexcept nogil

    @cython.locals(count=Int, w=Int)
    cdef inline Int given(self, Int concept, Words labels, Int start) noexcept nogil

    @cython.locals(first=Int, low=Int, high=Int, x=Int, choices_of_g=Int, f=Int, staying=Int, w=Int)
    cdef int queue_moves(self, Int level) except -1 nogil

    @cython.locals(w=Int)
    cdef inline int queue_move(self, Int level, Int first, Int staying, Int f) except -1 nogil

    @cython.locals(bound=Int)
    cdef inline int offer(self, Int level, Int first, Int worth, Int choice) except -1 nogil

    @cython.locals(here=Int, count=Int, dividing=Int, w=Int)
    cdef Int find_usable(self, Int level) noexcept nogil

    @cython.locals(w=Int, failed=Int, f=Int)
    cdef void find_leaving(self, Int level, Int place, Int end) noexcept nogil

    @cython.locals(with_g=Word, g=Int, leaving=Word)
    cdef inline Word may_leave(self, Int level, Int f, Int w) noexcept nogil

    @cython.locals(place=Int, item=Int)
    cdef inline void enqueue(self, Int first, Int worth, Int choice) noexcept nogil

    @cython.locals(best=Int, item=Int, place=Int, child=Int, choice=Int)
    cdef inline Int take_best(self, Int first, Int last) noexcept nogil

    @cython.locals(need=Int, here=Int, k=Int, w=Int, rest=Word, concepts=Int)
    cdef bint has_room(self, Int level) noexcept nogil

    @cython.locals(has_failed=bint)
    cdef inline bint uses_probes(self, Int level) noexcept nogil

    @cython.locals(is_worth_it=bint)
    cdef inline bint uses_heights(self) noexcept nogil

    @cython.locals(common=Int, w=Int, with_rare_g=Int)
    cdef Int bound_by_heights(self, Int level) except -1 nogil

    @cython.locals(
        of_cell=bint, words=Int, sets=Words, key=Int, slot=Int, known=Int, height=Int, i=Int, kept=Word, lost=Word,
        w=Int, entry=Int,
    )
    cdef Int height(self, Int tag, Int start) except -1 nogil

    @cython.locals(tag=Int, key=Int, entry=Int, start=Int, w=Int, word=Int, rest=Word, row=Int)
    cdef Int entry_of_cell(self, Int level) noexcept nogil

    @cython.locals(need=Int, here=Int, record=Int, end=Int, moves=Int, found=bint, beyond=Word, w=Int, differing=Word)
    cdef inline Int recall(self, Int entry, Int level) except -2 nogil

    @cython.locals(entry=Int, start=Int, used=Int, moved=Int, w=Int)
    cdef void remember(self, Int level, bint found) noexcept nogil

    @cython.locals(start=Int)
    cdef inline Int take_room(self, Int entry, Int length) noexcept nogil

    @cython.locals(slot=Int)
    cdef inline Int slot_of(self, Int key) noexcept nogil

    @cython.locals(heap_is_full=bint, entry=Int)
    cdef Int new_entry(self, Int key) noexcept nogil

    cdef void forget(self) noexcept nogil

    @cython.locals(slot=Int, entry=Int)
    cdef void lay_out_slots(self, Int slots) noexcept nogil

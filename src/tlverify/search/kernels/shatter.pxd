# The C types of shatter.py.

cimport cython

from .machine cimport Int, Numbers, Word, Words
from .machine cimport STEPS_BETWEEN_TICKS, bit, borrow_numbers, borrow_words, lowest, new_numbers, new_words, popcount

cdef Int MANY_CANDIDATES, MOST_WATCHED, WASTE_BETWEEN_REVIEWS


@cython.final
cdef class SetSearch:
    cdef list held
    cdef object tick
    cdef Int steps, next_tick, tests, concepts, words, forced, size, room, cells_a_depth, wasted, last_review
    cdef Words store, masks, parts
    cdef Numbers offered, chosen, watch, count, span, base, watched, watching, candidates, members

    @cython.locals(w=Int, j=Int)
    cdef bint run(self) except -1 nogil

    cdef int look_at_clock(self) except -1 with gil

    @cython.locals(need=Int, j=Int)
    cdef bint extend(self, Int depth, Int left) except -1 nogil

    @cython.locals(before=Int, source=Int, i=Int)
    cdef bint follow(self, Int depth, Int first, Int left) except -1 nogil

    cdef inline Int keep_balanced(self, Int depth, Int cell, Int source, Int left) noexcept nogil

    @cython.locals(
        least=Int, mask=Int, base=Int, halving=Int, inside=Int, outside=Int, w=Int, target=Int, kept=Int, j=Int,
        test=Int, both=Int, second=Int, passed=Word,
    )
    cdef inline Int keep_balanced_on(self, Int depth, Int cell, Int source, Int left, Int span) noexcept nogil

    @cython.locals(i=Int, inside=Int, outside=Int)
    cdef inline void split_watched_cells(self, Int depth) noexcept nogil

    @cython.locals(base=Int, span=Int, ones=Int, w=Int, mask=Word, passed=Word)
    cdef inline void split(self, Int cell, Int test, Int inside, Int outside) noexcept nogil

    @cython.locals(first=Int, place=Int)
    cdef inline void watch_if_small(self, Int depth, Int cell) noexcept nogil

    @cython.locals(spare=Int, i=Int, cell=Int, span=Int, count=Int)
    cdef void repack_small_cells(self, Int depth, Int left) noexcept nogil

    @cython.locals(count=Int, w=Int, rest=Word, span=Int, length=Int, j=Int, test=Int)
    cdef void repack(self, Int cell, Int base, Int row, Int left) noexcept nogil

    @cython.locals(answers=Word, i=Int)
    cdef inline Word answers(self, Int test, Int w, Int length) noexcept nogil

    @cython.locals(part=Int, test=Int, inside=Int, count=Int, w=Int, side=Word)
    cdef bint is_shattered(self, Int depth) noexcept nogil

    cdef void note_waste(self, Int steps) noexcept nogil

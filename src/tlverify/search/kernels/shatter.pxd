# The C types of shatter.py.

cimport cython

from .machine cimport Int, Numbers, Word, Words
from .machine cimport STEPS_BETWEEN_TICKS, bit, borrow_numbers, borrow_words, new_numbers, new_words, popcount

cdef Int MOST_WATCHED, WASTE_BETWEEN_REVIEWS


@cython.final
cdef class SetSearch:
    cdef list held
    cdef object tick
    cdef Int steps, next_tick, tests, concepts, words, forced, size, room, cells_a_depth, stamp, wasted, last_review
    cdef Words store, masks
    cdef Numbers offered, chosen, watch, count, span, base, watched, watching, candidates, seen

    @cython.locals(w=Int, j=Int)
    cdef bint run(self) except -1 nogil

    cdef int look_at_clock(self) except -1 with gil

    @cython.locals(need=Int, wanted=Int, i=Int, j=Int)
    cdef bint extend(self, Int depth, Int left) except -1 nogil

    @cython.locals(source=Int, target=Int, j=Int)
    cdef bint follow(self, Int depth, Int first, Int left) except -1 nogil

    @cython.locals(least=Int, most=Int, row=Int, base=Int, span=Int, kept=Int, mask=Word, j=Int, test=Int, ones=Int, w=Int)
    cdef inline Int keep_balanced(self, Int depth, Int cell, Int left) noexcept nogil

    @cython.locals(i=Int, inside=Int, outside=Int)
    cdef inline void split_watched_cells(self, Int depth) noexcept nogil

    @cython.locals(base=Int, span=Int, ones=Int, w=Int, mask=Word, passed=Word)
    cdef inline void split(self, Int cell, Int test, Int inside, Int outside) noexcept nogil

    @cython.locals(first=Int, place=Int)
    cdef inline void watch_if_small(self, Int depth, Int cell) noexcept nogil

    @cython.locals(spare=Int, i=Int, cell=Int)
    cdef void repack_small_cells(self, Int depth, Int left) noexcept nogil

    @cython.locals(j=Int, test=Int)
    cdef void repack(self, Int cell, Int base, Int row, Int left) noexcept nogil

    @cython.locals(answers=Word, number=Int, w=Int, rest=Word, passed=Word, lowest=Word)
    cdef Word answers_on(self, Int cell, Int test) noexcept nogil

    @cython.locals(patterns=Int, concept=Int, pattern=Int, i=Int, word=Word)
    cdef bint is_shattered(self) noexcept nogil

    cdef void note_waste(self) noexcept nogil

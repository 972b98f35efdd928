# The C types of embed.py.

cimport cython

from .machine cimport ALL_ONES, STEPS_BETWEEN_TICKS, Int, Numbers, Word, Words
from .machine cimport borrow_numbers, borrow_words, hash_of, new_numbers, popcount

cdef Int POINT, BACK, LAST, FIXED, FIRST_NARROWING, END_NARROWING, FIRST_PAIR, END_PAIR, CHOICE
cdef Int SOURCE, TARGET, AVOIDS, NEED, NARROWING, WORTH_REMEMBERING


@cython.final
cdef class ShapeSearch:
    cdef list held
    cdef object tick
    cdef Int steps, next_tick, words, width, root, count, memo_entries
    cdef Words masks, registers
    cdef Numbers first_mask, choices, narrowings, pairs, fixed, memo, values, made, began, has_failed

    @cython.locals(at=Int, fresh=bint, is_point=bint, following=Int)
    cdef bint run(self) except -1 nogil

    cdef int look_at_clock(self) except -1 with gil

    @cython.locals(back=Int, key=Int)
    cdef inline Int next_point(self, Int at, bint fresh) noexcept nogil

    @cython.locals(pair=Int, least=Int)
    cdef inline Int least_point(self, Int at) noexcept nogil

    @cython.locals(key=Int, known=bint)
    cdef bint is_known_to_fail(self, Int at) noexcept nogil

    @cython.locals(key=Int, narrowing=Int)
    cdef Int key_of(self, Int at) noexcept nogil

    @cython.locals(choice=Int, point=Int, x=Int, last=Int, fixed=Int, code=Int, end=Int, back=Int)
    cdef inline Int next_label(self, Int at, bint fresh) noexcept nogil

    @cython.locals(pair=Int, other=Int)
    cdef inline bint keeps_pairs(self, Int choice, Int code) noexcept nogil

    @cython.locals(
        defined=Int, givers=Int, occurs=Word, narrowing=Int, source=Int, target=Int, count=Int, w=Int, allowed=Word
    )
    cdef inline bint narrows(self, Int choice, Int x, Int code) noexcept nogil

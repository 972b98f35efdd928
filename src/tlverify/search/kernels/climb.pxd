# The C types of climb.py.

cimport cython

from .machine cimport STEPS_BETWEEN_TICKS, Int, Numbers, bit, borrow_numbers, new_numbers

cdef Int FEW_LABELS, LONGEST_PROBE, SET_BITS, KEY_MASK, SEEN, HOLDS, FAILS


@cython.final
cdef class ChainSearch:
    cdef list held
    cdef object tick
    cdef Int steps, next_tick, size, labels, height, width, forced, memo_entries, stamp
    cdef bint many_labels
    cdef Numbers codes, salts, prefix, memo, chain
    cdef Numbers order, start, lengths
    cdef Numbers points, last_f, last_g, floor, probe_keys, options
    cdef Numbers label_bit, seen, tally, able, given, varies

    @cython.locals(code=Int, concept=Int, depth=Int, g=Int, cell=Int)
    cdef bint run(self) except -1 nogil

    cdef int look_at_clock(self) except -1 with gil

    @cython.locals(length=Int)
    cdef Int length(self, Int depth, Int cell) noexcept nogil

    cdef void set_length(self, Int depth, Int cell, Int length) noexcept nogil

    @cython.locals(cell=Int)
    cdef void enter(self, Int depth) noexcept nogil

    @cython.locals(row=Int, x=Int)
    cdef void inherit_options(self, Int depth) noexcept nogil

    @cython.locals(length=Int, x=Int, j=Int, row=Int)
    cdef void collect_labels(self, Int depth, Int cell) noexcept nogil

    @cython.locals(row=Int, needs_two=bint, usable=Int, x=Int, seen=Int)
    cdef Int restrict_options(self, Int depth, Int cell) noexcept nogil

    @cython.locals(x=Int, g=Int)
    cdef Int next_move(self, Int depth) noexcept nogil

    cdef bint may_use(self, Int depth, Int x) noexcept nogil

    @cython.locals(g=Int, f=Int)
    cdef Int next_labels(self, Int depth, Int x) noexcept nogil

    @cython.locals(low=Int, high=Int, need=Int, tried=Int, f=Int, j=Int, code=Int)
    cdef Int next_f(self, Int depth, Int x) noexcept nogil

    @cython.locals(low=Int, f=Int, tried=Int, options=Int, g=Int, j=Int, code=Int, is_better=bint)
    cdef Int next_g(self, Int depth, Int x) noexcept nogil

    @cython.locals(low=Int, high=Int, able=Int, j=Int, row=Int, shared=Int, y=Int)
    cdef void mark_able_labels(self, Int depth, Int x, Int f) noexcept nogil

    @cython.locals(y=Int, first_row=Int, j=Int, row=Int, code=Int)
    cdef void survey_new_last_cell(self, Int low, Int high, Int x, Int f) noexcept nogil

    @cython.locals(key=Int, known=Int)
    cdef bint make_move(self, Int depth, Int g) noexcept nogil

    @cython.locals(x=Int, cell=Int, low=Int, kept=Int, high=Int)
    cdef bint narrow_cells(self, Int depth, Int g) noexcept nogil

    @cython.locals(front=Int, j=Int, concept=Int)
    cdef Int bring_forward(self, Int low, Int high, Int x, Int label) noexcept nogil

    @cython.locals(need=Int, length=Int, x=Int, f=Int, key=Int, j=Int, concept=Int, is_member=Int)
    cdef Int key_of_new_last_cell(self, Int depth) noexcept nogil

    @cython.locals(slot=Int, known=Int)
    cdef Int recall(self, Int key) noexcept nogil

    @cython.locals(slot=Int)
    cdef void remember(self, Int key, Int known) noexcept nogil

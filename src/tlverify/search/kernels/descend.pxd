# The C types of descend.py.

cimport cython

from .machine cimport STEPS_BETWEEN_TICKS, Int, Numbers, Word, bit, borrow_numbers, new_numbers

cdef Int LANE_BITS, MOST_LANES


@cython.final
cdef class SequenceSearch:
    cdef list held
    cdef object tick
    cdef Int steps, next_tick, concepts, width, size, forced, lane_top, lane_ones
    cdef bint rising, lanes_shared
    cdef Numbers codes, units, prefix, points, order, ends, fork, cells, viable, alive, sums, tally, place

    @cython.locals(concept=Int)
    cdef bint run(self) except -1 nogil

    cdef int look_at_clock(self) except -1 with gil

    @cython.locals(root_lives=bint, first=Int, x=Int, enough_cells=bint)
    cdef bint extend(self, Int depth) except -1 nogil

    @cython.locals(row=Int, x=Int, level=Int)
    cdef void mark_viable_points(self, Int depth) noexcept nogil

    @cython.locals(i=Int, first=Int, last=Int, low=Int, cell=Int, high=Int, still_open=Int, level=Int)
    cdef void fold_trie(self, Int depth) noexcept nogil

    @cython.locals(row=Int, x=Int, half=Int, tops=Int, halves=Int, reached=Int, splits=Int)
    cdef void judge_cell(self, Int depth, Int low, Int high) noexcept nogil

    @cython.locals(x=Int, j=Int, row=Int)
    cdef void count_labels(self, Int low, Int high, Int half) noexcept nogil

    @cython.locals(row=Int, children=Int, x=Int)
    cdef void close_node(self, Int level) noexcept nogil

    @cython.locals(half=Int, first=Int, low=Int, parting=Int, cell=Int, high=Int, j=Int)
    cdef void split_cells(self, Int depth, Int x) noexcept nogil

    @cython.locals(frequent=Int, j=Int, code=Int)
    cdef Int tally_labels(self, Int low, Int high, Int x, Int half) noexcept nogil

    @cython.locals(half=Int, j=Int, concept=Int, code=Int)
    cdef void add_parts(self, Int depth, Int low, Int high, Int x, Int parting) noexcept nogil

    @cython.locals(first=Int, cell=Int, start=Int)
    cdef Int add_cell(self, Int depth, Int length, Int parting) noexcept nogil


cdef Int is_positive(Word number) noexcept nogil

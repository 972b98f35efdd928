# The C types of fold_grid.py.

cimport cython

from .machine cimport STEPS_BETWEEN_TICKS, Int, Numbers, Word, Words, bit, borrow_numbers, new_numbers, new_words

cdef Word ONES, TOP


@cython.final
cdef class GridSearch:
    cdef list held
    cdef object tick
    cdef Int steps, next_tick, concepts, labels, forced, size, room, span, row
    cdef bint natarajan
    cdef Numbers codes, offered, chosen, members, cell_of, living, added
    cdef Words units, flags, sums, marks

    @cython.locals(j=Int, word=Int, byte=Int, concept=Int, code=Int, cells=Int, wanted=Word, depth=Int)
    cdef bint run(self) except -1 nogil

    cdef int look_at_clock(self) except -1 with gil

    @cython.locals(length=Int, left=Int, j=Int)
    cdef bint extend(self, Int depth, Int cells, Word wanted) except -1 nogil

    @cython.locals(first=Int, column=Int, kept=Int, i=Int, code=Int)
    cdef void refine(self, Int depth) noexcept nogil

    @cython.locals(start=Word, w=Int, cell=Int, i=Int, source=Int, target=Int, tops=Word)
    cdef void count_labels(self, Int depth, Int cells) noexcept nogil

    @cython.locals(entry=Int, marks=Word, word=Int)
    cdef void set_marks(self, Int cells, Word wanted) noexcept nogil

    @cython.locals(whole=Word, part=Int, below=Int, found=Word, f=Int, g=Int, some=Word, i=Int, both=Word)
    cdef Word in_cubes(self, Int first, Int length, Word wanted) noexcept nogil

    @cython.locals(changed=bint, stride=Int, found=Word, i=Int)
    cdef Word in_pseudo_cubes(self, Int length) noexcept nogil

    @cython.locals(lone=Word, block=Int, first=Int, once=Word, twice=Word, label=Int)
    cdef bint remove_lone_marks(self, Int length, Int stride) noexcept nogil

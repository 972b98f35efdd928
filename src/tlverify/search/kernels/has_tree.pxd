# The C types of has_tree.py.

cimport cython

from .machine cimport Int, Numbers, Word, Words
from .machine cimport STEPS_BETWEEN_TICKS, bit, borrow_numbers, borrow_words, new_numbers, new_words, popcount

cdef Int MEMO_ENTRY, KEY, LEAST_REFUTED, STATE, BEST
cdef Word SLOT_FACTOR, SLOT_HIGH_FACTOR, KEY_FACTOR, KEY_LOW_FACTOR, LOW_HALF, HASH_MASK


@cython.final
cdef class TreeSearch:
    cdef list held
    cdef object tick
    cdef Int steps, next_tick, depth, words, labels, memo_entries, heap_size, move, state, key, moved
    cdef bint keep
    cdef Words masks, root, bits
    cdef Numbers points, two_way, places, memo, heap, out, index, span, live, living
    cdef Numbers questions, begin, end, balance, parts, part_size, replies, replied

    @cython.locals(w=Int, a=Int)
    cdef bint run(self) except -1 nogil

    @cython.locals(w=Int, rest=Word, lowest=Word, place=Int)
    cdef void move_root(self) noexcept nogil

    cdef int look_at_clock(self) except -1 with gil

    @cython.locals(need=Int, slot=Int, key=Int, state_will_do=bint, found=bint)
    cdef bint solve(self, Int level) except -1 nogil

    @cython.locals(question=Int)
    cdef bint try_questions(self, Int level) except -1 nogil

    @cython.locals(end=Int, winner=Int, place=Int, part=Int)
    cdef bint try_answers(self, Int level, Int question) except -1 nogil

    @cython.locals(first=Int, last=Int, place=Int, mask=Int, flip=Word, w=Int)
    cdef bint lies_in_reply(self, Int level) noexcept nogil

    cdef void set_move(self, Int first, Int second) noexcept nogil

    @cython.locals(mask=Int, flip=Word, first=Int, below=Int, span=Int, w=Int, index=Int, word=Word)
    cdef void enter_part(self, Int level, Int part) noexcept nogil

    @cython.locals(size=Int, least=Int, row=Int, kept=Int, point=Int, j=Int, a=Int, ones=Int, question=Int)
    cdef void list_questions(self, Int level) noexcept nogil

    @cython.locals(first=Int, size=Int, w=Int)
    cdef Int cell_size(self, Int level) noexcept nogil

    @cython.locals(first=Int, mask=Int, ones=Int, w=Int)
    cdef inline Int overlap(self, Int level, Int a) noexcept nogil

    @cython.locals(row=Int, question=Int, start=Int)
    cdef inline void open_question(self, Int level) noexcept nogil

    @cython.locals(begin=Int, last=Int, place=Int)
    cdef inline void add_part(self, Int question, Int part, Int size) noexcept nogil

    @cython.locals(row=Int, best=Int, best_balance=Int, question=Int)
    cdef Int take_most_balanced(self, Int level) noexcept nogil

    @cython.locals(place=Int)
    cdef void add_reply(self, Int level, Int part) noexcept nogil

    @cython.locals(mistakes=Int, length=Int, place=Int, j=Int)
    cdef Int save_state(self, Int level) noexcept nogil

    @cython.locals(first=Int, slot=Word, key=Word, w=Int, low=Word, high=Word)
    cdef Int hash_cell(self, Int level) noexcept nogil

    @cython.locals(refuted=Int)
    cdef void remember(self, Int slot, Int key, Int need, bint found) noexcept nogil

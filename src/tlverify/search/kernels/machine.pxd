# What a kernel needs of the machine, for when it is compiled. `machine.py` describes each name.

from cpython.bytearray cimport PyByteArray_AS_STRING
from cpython.memoryview cimport PyMemoryView_FromObject, PyMemoryView_GET_BUFFER
from libc.stdint cimport int64_t

# Where int64_t is `long`, the C compiler can tell that writing to an array changes no attribute of a kernel.
ctypedef int64_t Int
ctypedef long long* Numbers
ctypedef unsigned long long Word
ctypedef Word* Words

cdef enum:
    STEPS_BETWEEN_TICKS = 10_000_000

cdef extern from "popcount.h":
    Int popcount "tlverify_popcount" (Word word) noexcept nogil

cdef extern from "<stdint.h>":
    const Word ALL_ONES "UINT64_MAX"


cdef inline Int lowest(Word word) noexcept nogil:
    return popcount(~word & (word - 1))


cdef inline Int hash_of(Words words, Int start, Int length, Int seed) noexcept nogil:
    cdef Word mixed = <Word> seed * 0x2545F4914F6CDD1DULL
    cdef Int i
    for i in range(start, start + length):
        mixed = (mixed ^ (mixed >> 31) ^ words[i]) * 0x369DEA0F31A53F85ULL
        mixed = (mixed ^ (mixed >> 32)) * 0x2545F4914F6CDD1DULL
    return <Int> ((mixed ^ (mixed >> 29)) >> 2)


cdef inline Word bit(Int place) noexcept nogil:
    return (<Word> 1) << place


cdef inline Numbers new_numbers(list held, Int length) except NULL:
    memory = bytearray(8 * max(length, 1))
    held.append(memory)
    return <Numbers> PyByteArray_AS_STRING(memory)


cdef inline Numbers borrow_numbers(list held, object array) except? NULL:
    view = PyMemoryView_FromObject(array)
    if PyMemoryView_GET_BUFFER(view).itemsize != 8:
        raise TypeError("a kernel takes arrays of 64-bit integers")
    held.append(view)
    return <Numbers> PyMemoryView_GET_BUFFER(view).buf


cdef inline Words new_words(list held, Int length) except NULL:
    return <Words> new_numbers(held, length)


cdef inline Words borrow_words(list held, object array) except? NULL:
    return <Words> borrow_numbers(held, array)

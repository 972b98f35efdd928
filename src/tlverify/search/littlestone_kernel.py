"""The mistake-bound recursion: balanced questions first, and of their answers the smallest first, as it fails first."""

from __future__ import annotations

from typing import Any

from .kernels import EXHAUSTED, FOUND, NO_ROOM, STOPPED, Kernel, popcount, short_of_room, zeros

ENTRY = 4  # a memo entry: a second hash, the least depth refuted and its state, and the best depth with its move
ENTER, RESUME = 4, 5
LOW_BITS, HASH_BITS = (1 << 32) - 1, (1 << 62) - 1


def has_tree(
    masks: Any,
    points: Any,
    two_way: Any,
    root: Any,
    depth: int,
    memo: Any,
    heap: Any,
    keep: int,
    out: Any,
    control: Any,
) -> int:
    """Whether the cell `root`, of at least 2^depth concepts, has a tree of depth >= 2.

    Label a of point `points[a]` is given by mask a; with `two_way[a]` its question is "this label or not".
    A part is 2a + 1 for the concepts in mask a, and 2a for the rest. On FOUND, `out` holds the root's two parts.
    Otherwise out[0] is the learner's state: -1 - mistakes if it has no replies, 0 if it was not kept, or else where
    `heap` holds its mistakes, its number of replies, and each one's part and state. heap[0] is the first free place.
    """
    words, labels, levels = len(root), len(points), depth + 1
    index, bits, span = (
        zeros(control, levels * words),
        zeros(control, levels * words),
        zeros(control, levels),
    )  # the non-zero words of each cell
    live, living = zeros(control, levels * labels), zeros(control, levels)
    part, weight, replies = (
        zeros(control, 2 * levels * labels),
        zeros(control, 2 * levels * labels),
        zeros(control, 4 * levels * labels),
    )
    begin, end, balance = (
        zeros(control, levels * labels),
        zeros(control, levels * labels),
        zeros(control, levels * labels),
    )
    options, cursor, stop, winner = (
        zeros(control, levels),
        zeros(control, levels),
        zeros(control, levels),
        zeros(control, levels),
    )
    entry, key, replied = zeros(control, levels), zeros(control, levels), zeros(control, levels)
    if short_of_room(control):
        return NO_ROOM
    for w in range(words):
        index[span[0]], bits[span[0]] = w, root[w]
        span[0] += root[w] != 0
    for a in range(labels):
        live[a] = a
    living[0], level, event, state, move = labels, 0, ENTER, 0, 0
    while True:
        need, at, row = depth - level, level * words, level * labels
        if event == ENTER:
            if control[0] < 0 or control[1]:
                return STOPPED
            size = first = second = 0
            for w in range(at, at + span[level]):
                size += popcount(bits[w])
                low, high = (bits[w] & LOW_BITS) + (index[w] << 32), bits[w] >> 32 & LOW_BITS
                first = ((first ^ first >> 29) + low) * 0x2545F4914F6CDD1D + high * 0x1B03738712FAD5C9 & HASH_BITS
                second = ((second ^ second >> 31) + high) * 0x369DEA0F31A53F85 + low * 0x14057B7EF767814F & HASH_BITS
            slot = (first ^ first >> 33) % (len(memo) // ENTRY) * ENTRY
            entry[level], key[level], event = slot, second + 1, RESUME
            control[0] -= 20 + 12 * span[level]
            if memo[slot] == second + 1 and memo[slot + 3] & 63 >= need:
                event, move = FOUND, memo[slot + 3] >> 6
            elif memo[slot] == second + 1 and 0 < memo[slot + 1] <= need and (memo[slot + 2] != 0 or keep == 0):
                event, state = EXHAUSTED, memo[slot + 2]
            else:
                half, kept, parts, count, point = 1 << (need - 1), 0, 2 * row, 0, -1
                for j in range(row, row + living[level]):
                    a, ones = live[j], 0
                    for w in range(at, at + span[level]):
                        ones += popcount(masks[a * words + index[w]] & bits[w])
                    live[row + labels + kept] = a
                    kept += (ones > 1) & (ones < size - 1)
                    if half <= ones <= size - half:
                        if two_way[a] or points[a] != point:
                            begin[row + count], count, point = parts, count + 1, points[a]
                        for side in range(1 - two_way[a], 2):
                            share, place = ones if side else size - ones, parts
                            while place > begin[row + count - 1] and weight[place - 1] > share:
                                part[place], weight[place] = part[place - 1], weight[place - 1]
                                place -= 1
                            part[place], weight[place], parts = 2 * a + side, share, parts + 1
                        end[row + count - 1] = parts
                        balance[row + count - 1] = weight[parts - 2] if parts - begin[row + count - 1] > 1 else 0
                control[0] -= living[level] * (span[level] + 3)
                living[level + 1], options[level], replied[level], cursor[level], stop[level] = kept, count, 0, 0, 0
        elif event == FOUND:  # the part just tried has a tree
            if winner[level] < 0:
                winner[level], event = part[cursor[level] - 1], RESUME
            else:
                move = winner[level] * 2 * labels + part[cursor[level] - 1]
        else:
            replies[4 * row + replied[level]], replies[4 * row + replied[level] + 1] = part[cursor[level] - 1], state
            replied[level], event = replied[level] + 2, RESUME
        if event == RESUME:
            if stop[level] - cursor[level] + (winner[level] >= 0) < 2 or stop[level] == 0:
                best = row
                for j in range(row, row + options[level]):
                    best = j if balance[j] > balance[best] else best
                if options[level] and balance[best]:
                    balance[best], cursor[level], stop[level], winner[level] = 0, begin[best], end[best], -1
                    if need == 2:
                        event, move = FOUND, part[end[best] - 1] * 2 * labels + part[end[best] - 2]
                else:
                    event, state = EXHAUSTED, -need if replied[level] == 0 else 0
                    if replied[level] and keep and heap[0] + replied[level] + 2 <= len(heap):
                        state = heap[0]
                        heap[state], heap[state + 1], heap[0] = (
                            need - 1,
                            replied[level] // 2,
                            state + 2 + replied[level],
                        )
                        for j in range(replied[level]):
                            heap[state + 2 + j] = replies[4 * row + j]
                    elif replied[level] and keep:
                        heap[0], keep = len(heap) + 1, 0
            if event == RESUME:
                a, flip, filled = part[cursor[level]] >> 1, (part[cursor[level]] & 1) - 1, at + words
                for w in range(at, at + span[level]):
                    index[filled], bits[filled] = index[w], bits[w] & (masks[a * words + index[w]] ^ flip)
                    filled += bits[filled] != 0
                cursor[level] += 1
                span[level + 1], level, event = filled - at - words, level + 1, ENTER
                continue
        slot = entry[level]
        if memo[slot] != key[level]:
            memo[slot], memo[slot + 1], memo[slot + 3] = key[level], 0, 0
        if event == FOUND and memo[slot + 3] & 63 < need:
            memo[slot + 3] = move << 6 | need
        elif event == EXHAUSTED and (memo[slot + 1] == 0 or memo[slot + 1] > need or memo[slot + 2] != state):
            memo[slot + 1], memo[slot + 2] = need, state
        if level == 0:
            out[0] = state
            if event == FOUND:
                out[0], out[1] = move // (2 * labels), move % (2 * labels)
            return event
        level -= 1


KERNEL = Kernel(has_tree)

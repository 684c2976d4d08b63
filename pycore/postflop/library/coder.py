"""Codes rows of small whole numbers, one number for each hand, in about two bits each and without loss.

Hands that were alike in the rows so far will be alike in the next. So each number is coded as its difference
from that of the most similar earlier hand, by a binary arithmetic coder that learns the odds as it goes.
All of it is whole-number arithmetic: every machine decodes the same.
"""

from collections.abc import Hashable, Sequence

import numpy as np

from pycore.arrays import I32x1, I32x2, I32x3, I64x1, Ints
from pycore.kernels import helper, inlined, kernel

_WINDOW = 160  # How many hands back to look for a similar one.
_MEMORY = 255  # Counts are halved here, so that the odds follow a change.
_MOST_BITS = 20  # Of a difference.
_QUESTIONS = 2 + 2 * _MOST_BITS  # The kinds of bit in a number. The last is never learned.
_CONTEXTS = 9 * 3 * 2  # For each kind of row.
_FULL, _LEAST = 1 << 32, 1 << 24  # The coder's interval stays between these widths.
# Entries of `state`. POINT is the interval's low end when writing, and the way into it when reading.
_WRITING, _POINT, _WIDTH, _NEXT = range(4)


class Writer:
    def __init__(self) -> None:
        self._state = np.array([True, 0, _FULL, 0], dtype=np.int64)
        self._digits = np.zeros(0, dtype=np.int32)

    def write(self, kinds: Sequence[Hashable], rows: Ints) -> None:
        """(kinds, hands) Rows of one kind share their odds."""
        self._digits = np.pad(self._digits[: self._state[_NEXT]], (0, rows.size * _QUESTIONS))
        _code(self._state, self._digits, kinds, rows.copy())

    def finish(self) -> bytes:
        number, digits = 0, self._digits[: self._state[_NEXT]].tolist()
        for digit in digits:
            number = (number << 8) + digit  # A digit may pass 255, and so carry.
        return ((number << 32) + int(self._state[_POINT])).to_bytes(len(digits) + 4, "big")


class Reader:
    def __init__(self, content: bytes) -> None:
        self._state = np.array([False, int.from_bytes(content[:4], "big"), _FULL, 0], dtype=np.int64)
        self._digits = np.frombuffer(content[4:], dtype=np.uint8).astype(np.int32)

    def read(self, kinds: Sequence[Hashable], hands: int) -> Ints:
        return _code(self._state, self._digits, kinds, np.zeros((len(kinds), hands), dtype=np.int32))


def _code(state: I64x1, digits: Ints, kinds: Sequence[Hashable], rows: Ints) -> Ints:
    distinct = list(dict.fromkeys(kinds))
    numbered = np.array([distinct.index(kind) for kind in kinds], dtype=np.int32)
    odds = np.ones((len(distinct) * _CONTEXTS, _QUESTIONS, 2), dtype=np.int32)
    distances = np.tile(np.arange(_WINDOW, dtype=np.int32), (rows.shape[1], 1))
    code_rows(state, digits, numbered, rows, odds, distances)
    return rows


@kernel
def code_rows(state: I64x1, digits: I32x1, kinds: I32x1, rows: I32x2, odds: I32x3, distances: I32x2) -> None:
    """Write `rows`, or read into them. `distances` is (hands, window): how unlike each earlier hand is."""
    for index in range(len(rows)):
        row, above = rows[index], rows[max(index - 1, 0)]
        for hand in range(len(row)):
            like, also_like = _two_nearest(distances[hand], hand)
            guess = int(row[like]) if hand else 0
            doubt = _roughly(int(row[also_like]) - guess) if hand else 0
            trend = max(-1, min(int(above[hand]) - int(above[like]), 1)) if index else 0
            context = ((int(kinds[index]) * 9 + doubt + 4) * 3 + trend + 1) * 2 + int(guess == 0)
            row[hand] = guess + _code_number(state, digits, int(row[hand]) - guess, odds[context])
        _compare(row, distances)


@inlined
def _two_nearest(distances: I32x1, hand: int) -> tuple[int, int]:
    first, second = (1, 0) if distances[1] < distances[0] else (0, 1)
    for back in range(2, _WINDOW):
        if distances[back] < distances[first]:
            first, second = back, first
        elif distances[back] < distances[second]:
            second = back
    return max(hand - 1 - first, 0), max(hand - 1 - second, 0)


@helper
def _compare(row: I32x1, distances: I32x2) -> None:
    """Each row counts about the same, whatever its scale, and recent rows count most."""
    total = 0
    for hand in range(len(row)):
        for back in range(_WINDOW):
            total += _gap(row, hand, back)
    scale = 4096 // (4 + total // (len(row) * _WINDOW))
    for hand in range(len(row)):
        for back in range(_WINDOW):
            distances[hand, back] += _gap(row, hand, back) * scale - (distances[hand, back] >> 3)


@inlined
def _gap(row: I32x1, hand: int, back: int) -> int:
    return abs(int(row[hand]) - int(row[max(hand - 1 - back, 0)]))


@inlined
def _roughly(difference: int) -> int:
    size = min(abs(difference).bit_length(), 4)
    return -size if difference < 0 else size


@helper
def _code_number(state: I64x1, digits: I32x1, number: int, odds: I32x2) -> int:
    """Whether it is 0, its sign, its length in unary, and then its digits."""
    if not _code_bit(state, digits, number != 0, odds[0]):
        return 0
    negative, size, length = _code_bit(state, digits, number < 0, odds[1]), abs(number), 1
    while length < _MOST_BITS and _code_bit(state, digits, size >> length > 0, odds[1 + length]):
        length += 1
    found, even = 1, odds[_QUESTIONS - 1]
    for place in range(length - 2, -1, -1):
        even[0] = even[1] = 1
        digit_odds = odds[_MOST_BITS + length] if found == 1 else even
        found = 2 * found + int(_code_bit(state, digits, size >> place & 1 > 0, digit_odds))
    return -found if negative else found


@helper
def _code_bit(state: I64x1, digits: I32x1, bit: bool, odds: I32x1) -> bool:
    """Write `bit`, or read one in its place. `odds` counts the zeros and ones seen in its context."""
    point, width = int(state[_POINT]), int(state[_WIDTH])
    split = width * int(odds[0]) // int(odds[0] + odds[1])
    if not state[_WRITING]:
        bit = point >= split
    if bit:
        point += split if state[_WRITING] else -split
    width = width - split if bit else split
    while width < _LEAST:
        at = state[_NEXT]
        if state[_WRITING]:
            digits[at], point = point >> 24, (point & _LEAST - 1) << 8
        else:
            point = point << 8 | (int(digits[at]) if at < len(digits) else 0)
        state[_NEXT], width = at + 1, width << 8
    state[_POINT], state[_WIDTH] = point, width
    odds[int(bit)] += 2
    if odds[int(bit)] > _MEMORY:
        odds[0], odds[1] = (odds[0] + 1) >> 1, (odds[1] + 1) >> 1
    return bit

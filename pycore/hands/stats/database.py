"""The tables of every block, joined. They stay in memory, and only a block that has changed is sent again."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from pycore.arrays import Bools, Ints
from pycore.errors import InputError
from pycore.hands.stats.tables import LAYOUTS, WORD_COLUMNS, Column, Rows
from pycore.packed_rows import Words, take


@dataclass
class Table:
    layout: np.dtype[np.void]
    words: Words = field(default_factory=Words)
    blocks: dict[str, memoryview] = field(default_factory=dict)  # Each one's bytes, by its stamp.
    joined: Rows | None = None

    def place_of(self, word: str) -> int:
        """One that no row has, for a word that no row has."""
        return self.words.get(word, len(self.words))

    def sizes(self, stamps: Sequence[str]) -> Ints:
        return np.array([len(self.blocks[stamp]) // self.layout.itemsize for stamp in stamps], np.int32)


class Database:
    """A block is known by a stamp, which changes with its hands."""

    def __init__(self) -> None:
        self.stamps: list[str] = []
        self.tables = {name: Table(layout) for name, layout in LAYOUTS.items()}

    def keep(self, stamps: list[str]) -> None:
        """Says which blocks there are, in order, and forgets any other."""
        if stamps == self.stamps:
            return
        self.stamps = stamps
        for table in self.tables.values():
            table.blocks = {stamp: table.blocks[stamp] for stamp in stamps if stamp in table.blocks}
            table.joined = None
            if not table.blocks:
                table.words = Words()

    def add(self, stamp: str, name: str, content: memoryview, words: Sequence[str]) -> None:
        """One table of one block. Its `content` is changed in place."""
        table = self.tables[name]
        rows = np.frombuffer(content, table.layout)
        places = np.array(list(map(table.words.__getitem__, words)), np.uint32)
        for column in WORD_COLUMNS[name]:
            rows[column] = places[rows[column].astype(np.int32)]
        table.blocks[stamp], table.joined = content, None

    def missing(self, names: Collection[str]) -> list[str]:
        """The stamps of the blocks that lack any of these tables."""
        tables = [self.tables[name].blocks for name in names]
        whole = set(self.stamps).intersection(*tables)
        return [stamp for stamp in self.stamps if stamp not in whole]

    def rows(self, name: str) -> Rows:
        table = self.tables[name]
        if table.joined is None:
            if self.missing([name]):
                raise InputError("The tables of some hands have not been sent.")
            content, start = memoryview(b"".join([table.blocks[stamp] for stamp in self.stamps])), 0
            # The blocks become views of the whole, so that nothing is held twice.
            for stamp in self.stamps:
                end = start + len(table.blocks[stamp])
                table.blocks[stamp], start = content[start:end], end
            table.joined = np.frombuffer(content, table.layout)
        return table.joined

    def words(self, name: str) -> list[str]:
        return list(self.tables[name].words)

    def has_word(self, name: str, column: str, word: str) -> Bools:
        return self.rows(name)[column] == self.tables[name].place_of(word)

    def owners(self, name: str) -> Ints:
        """For each row of a table, the place of its hand in `hands`."""
        places, sizes = self.rows(name)["hand"], self.tables["hands"].sizes(self.stamps)
        starts = np.cumsum(sizes, dtype=np.int32) - sizes
        return np.repeat(starts, self.tables[name].sizes(self.stamps)) + places

    def keys(self, hands: Bools | Ints) -> list[str]:
        return [key.decode() for key in self.rows("hands")["key"][hands].tolist()]


def where(rows: Rows, chosen: Bools | Ints) -> Rows:
    return take(rows, np.flatnonzero(chosen) if chosen.dtype == np.bool_ else chosen)


def present(column: Column) -> list[int]:
    """The different small numbers in a column, in order."""
    return np.flatnonzero(np.bincount(column.astype(np.int32))).tolist()

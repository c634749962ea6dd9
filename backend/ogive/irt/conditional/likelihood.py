"""Generators of the loops that sum the log-likelihood of a tile's units, and its gradient."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from ogive.irt.conditional import vector
from ogive.irt.conditional.codegen import Buffer, Index, Variables, emit_loop
from ogive.irt.conditional.item_kinds import ItemKind
from ogive.irt.conditional.tiles import Tiles
from ogive.irt.conditional.vector import Operand, Vector

_MIN_PROBABILITY = 1e-30
LOG_2 = math.log(2)


class LogDensity(NamedTuple):
    """The value is `exponent` · ln 2 + `remainder`. The exponent is a whole number, so it is exact."""

    exponent: Operand
    remainder: Operand
    gradient: list[Operand]

    def store(self, output: Buffer, indices: Sequence[Index], column: Index) -> None:
        """Write the fields to the rows of `output` [*indices, row, unit]."""
        for row, values in enumerate((self.exponent, self.remainder, *self.gradient)):
            output.store(values, *indices, row, column)


def combine_log_density(rows: np.ndarray) -> np.ndarray:
    """Return float64 values from the rows, along the first axis, that `LogDensity.store` wrote."""
    return np.float64(LOG_2) * rows[0] + rows[1]


class TileReader:
    """The responses of one tile, with the partners' values in `table` [batch, row, partner]."""

    def __init__(self, tiles: Tiles, tile: Index, table: Buffer, batch: Index, row_count: int) -> None:
        self.tiles, self._table, self._batch, self._rows = tiles, table, batch, range(row_count)
        self._start, self._stop = tiles.offsets.read_index(tile), tiles.offsets.read_index(tile + 1)
        if tiles.partners is not None:  # gathered once, for all evaluations
            with emit_loop(self._start, self._stop) as slot:
                for row in self._rows:
                    values = table.gather([batch, row], tiles.partners, slot, 0)
                    tiles.scratch.store(values, slot - self._start, row, 0)

    @contextmanager
    def emit_slot_loop(self) -> Iterator[tuple[Index, list[Vector]]]:
        with emit_loop(self._start, self._stop) as slot:
            offset = slot - self._start
            if self.tiles.partners is None:
                yield slot, [self._table.broadcast(self._batch, row, offset) for row in self._rows]
            else:
                yield slot, [self.tiles.scratch.load(offset, row, 0) for row in self._rows]


def select_observed(tiles: Tiles, slot: Index, probabilities: Sequence[Operand]) -> Vector:
    """Return the probability of each response in `slot`, and 1 where there is none."""
    observed: Operand = 1.0
    for category, probability in enumerate(probabilities):
        observed = vector.select(tiles.codes.compare(category, slot, 0), probability, observed)
    return observed


class _LikelihoodProduct:
    """A running product of probabilities whose exponent is split off. It needs no logarithm per response."""

    def __init__(self, inputs: Sequence[Vector]) -> None:
        self._inputs = inputs
        self._mantissa, self._sums = Variables([1.0]), Variables([0.0] * (1 + len(inputs)))

    def multiply(self, probability: Vector) -> None:
        floored = vector.maximum(probability, _MIN_PROBABILITY)
        exponent, self._mantissa[0] = vector.split_exponent(self._mantissa[0] * floored)
        gradient = vector.differentiate(probability * vector.detach(1 / floored), self._inputs)
        self._sums.add([exponent, *gradient])

    def read(self) -> LogDensity:
        exponent, *gradient = self._sums.read()
        return LogDensity(exponent, vector.log(self._mantissa[0]), list(gradient))


def emit_item_likelihood(
    kind: ItemKind, reader: TileReader, rows: Sequence[Operand]
) -> tuple[Vector, Vector]:
    """Return the exponent of the log-likelihood, and its remainder, which is differentiable in `rows`."""
    inputs = [vector.detach(row) for row in rows]
    product = _LikelihoodProduct(inputs)
    with reader.emit_slot_loop() as (slot, (ability,)):
        product.multiply(select_observed(reader.tiles, slot, kind.compute_probabilities(inputs, ability)))
    exponent, remainder, gradient = product.read()
    parents = ((row, partial.__mul__) for row, partial in zip(rows, gradient, strict=True))
    return exponent, Vector(remainder.value, *parents)


def open_person_readers(
    kinds: Sequence[ItemKind], tiles: Sequence[Tiles], tile: Index, tables: Sequence[Buffer], batch: Index
) -> list[TileReader]:
    return [
        TileReader(kind_tiles, tile, table, batch, kind.row_count)
        for kind, kind_tiles, table in zip(kinds, tiles, tables, strict=True)
    ]


def emit_person_likelihood(
    kinds: Sequence[ItemKind], readers: Sequence[TileReader], ability: Vector
) -> LogDensity:
    product = _LikelihoodProduct([ability])
    for kind, reader in zip(kinds, readers, strict=True):
        with reader.emit_slot_loop() as (slot, rows):
            product.multiply(select_observed(reader.tiles, slot, kind.compute_probabilities(rows, ability)))
    return product.read()

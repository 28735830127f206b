"""A formula as a person wrote it: the factors in their order, with their own primes, and with + and − anywhere."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from hedgerow.identify.diagram import members
from hedgerow.identify.expression import Factor, Prob, Sum, Symbol, Symbols
from hedgerow.identify.notation import TEXT, Html, Latex, Text


class Addition(Sum):
    """The total of `above`, less the total of `below`."""

    __slots__ = ()


class Number(Sum):
    __slots__ = ("value",)

    def __init__(self, value: Fraction) -> None:
        super().__init__(0, ())
        self.value = value


class Written(NamedTuple):
    """Nothing is primed on printing, so a sum may hide a symbol, as it did in the text. The tree is shallow."""

    symbols: Symbols
    root: Factor

    def __str__(self) -> str:
        return self.write(TEXT)

    def write(self, notation: Text, marker: Callable[[str], str] | None = None) -> str:
        """`marker` is given each probability's spelling, in the order of `probabilities`, and may replace it."""
        return _Writer(notation, self.symbols, marker).factor(self.root)


def number_of(symbols: Symbols, symbol: Symbol) -> int:
    """The number of any symbol, plain or not."""
    return symbols.number(symbol) if symbol.primes or symbol.value is not None else symbol.variable


def spelling(symbols: Symbols, number: int, notation: Text = TEXT) -> str:
    variable, value, primes = symbols.symbol(number)
    name = notation.name(symbols.names[variable])
    return notation.primed(name, primes) if value is None else notation.valued(name, value)


def probabilities(factor: Factor) -> Iterator[Prob]:
    """In reading order, with repeats."""
    if isinstance(factor, Prob):
        yield factor
    else:
        for part in factor.above + factor.below:
            yield from probabilities(part)


def replaced(root: Factor, place: int, change: Callable[[Prob, int], Factor]) -> Factor:
    """`root` with the probability at this place in reading order changed. `change` is told what is summed around it."""
    places = count()

    def visit(node: Factor, bound: int) -> Factor:
        if isinstance(node, Prob):
            return change(node, bound) if next(places) == place else node
        above, below = (tuple(visit(part, bound | node.over) for part in side) for side in (node.above, node.below))
        return node if (above, below) == (node.above, node.below) else type(node)(node.over, above, below)

    return visit(root, 0)


class _Writer(NamedTuple):
    notation: Text
    symbols: Symbols
    marker: Callable[[str], str] | None

    def factor(self, node: Factor, enclose: bool = False) -> str:
        """With `enclose`, an addition is put in brackets."""
        notation = self.notation
        if isinstance(node, Prob):
            return self._probability(node)
        if isinstance(node, Number):
            return f"{float(node.value):.12f}".rstrip("0").rstrip(".")
        if isinstance(node, Addition):
            text = " + ".join(self.factor(part, True) for part in node.above) or "0"
            for part in node.below:
                text = notation.difference(text, self.factor(part, True))
            return self._bracketed(text) if enclose else text
        body = self._product(node.above)
        if node.below:
            several = len(node.below) > 1 or isinstance(node.below[0], Sum)
            body = notation.fraction(body, self._product(node.below), several)
        return notation.sum(self._list(node.over), body) if node.over else body

    def _product(self, factors: tuple[Factor, ...]) -> str:
        pieces = [self.factor(factor, True) for factor in factors]
        for place, factor in enumerate(factors[:-1]):
            if isinstance(self.notation, Html | Latex) and _runs_on(factor):
                pieces[place] = self._bracketed(pieces[place])
        return self.notation.product(pieces, 0)

    def _bracketed(self, text: str) -> str:
        return self.notation.bracketed(text) if isinstance(self.notation, Html | Latex) else f"({text})"

    def _probability(self, p: Prob) -> str:
        notation, symbols = self.notation, self.symbols
        if p.mean and p.of == p.given:
            return self._list(p.of)
        after = [notation.action(self._list(p.do))] if p.do else []
        after += [self._list(p.given)] if p.given else []
        inside = self._list(p.of) + (notation.bar + ", ".join(after) if after else "")
        piece = notation.applied("E" if p.mean else "P", inside)
        if self.marker:
            return self.marker(piece)
        return notation.about(piece, lambda: [symbols.names[v] for v in members(symbols.variables(p.free))])

    def _list(self, mask: int) -> str:
        symbols = self.symbols
        order = sorted(
            members(mask),
            key=lambda s: (not symbols.actions >> s & 1, symbols.symbol(s).primes, symbols.symbol(s).variable),
        )
        return ", ".join(spelling(symbols, number, self.notation) for number in order)


def _runs_on(factor: Factor) -> bool:
    """Whether it ends in a sum, which when typeset would take in whatever follows."""
    if isinstance(factor, Prob | Addition):
        return False
    return bool(factor.over or (factor.above and not factor.below and _runs_on(factor.above[-1])))

"""Reads a formula about observed variables.

`sum[Z](…)` covers its brackets. Any other sum runs to the end of its product, as in print, unless round brackets follow
it and its symbols already mean something outside it: in `Σ_x (P(y | m, x) P(x)) P(m | x)` the last x is the question's.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from lark import Token, Tree

from hedgerow.identify import limits
from hedgerow.identify.diagram import Diagram
from hedgerow.identify.errors import InputError
from hedgerow.identify.expression import Factor, Prob, Sum, Symbol, Symbols
from hedgerow.identify.formula_grammar import DEEPEST, at, syntax_tree, too_deep
from hedgerow.identify.notation import LATEX, quoted
from hedgerow.identify.query import Event, terms
from hedgerow.identify.query_parser import parse_query
from hedgerow.identify.written import Addition, Number, Written, number_of

MOST_TERMS = 300


class NotObservational(InputError):
    """The formula can be read, but data could not supply it: it intervenes, or names an unobserved variable."""


def parse_formula(text: str, diagram: Diagram, asked: Iterable[Event] = (), symbols: Symbols | None = None) -> Written:
    """The formula after the last `=`. `asked` are the question's events. Formulas to be compared share `symbols`."""
    symbols = symbols or Symbols(diagram.names)
    parts = [part for part in syntax_tree(text).children if isinstance(part, Tree)]
    *_, formula = (part for part in parts if part.data == "expression")
    reader = _Reader(diagram, symbols, [part for part in parts if part.data == "definition"])
    known = [Symbol(diagram.index[event.name], event.value, event.primes) for event in asked]
    return Written(symbols, reader.expression(formula, _Scope({symbol: symbol for symbol in known}, 0)))


class _Scope(NamedTuple):
    """What each symbol that has a meaning here stands for. Only a shared part's symbols stand for others."""

    meanings: Mapping[Symbol, Symbol]
    depth: int

    def deeper(self, meanings: Mapping[Symbol, Symbol]) -> _Scope:
        if self.depth >= DEEPEST:
            raise too_deep()
        return _Scope({**self.meanings, **meanings}, self.depth + 1)


class _Reader:
    def __init__(self, diagram: Diagram, symbols: Symbols, definitions: list[Tree[Any]]) -> None:
        self.diagram, self.symbols, self.terms = diagram, symbols, 0
        self.definitions = {_part_name(part.children[0]): part.children[1:] for part in definitions}
        self.names: dict[str, int] = {}

    def expression(self, tree: Any, scope: _Scope) -> Factor:
        signs, products = tree.children[::2], tree.children[1::2]
        sides: tuple[list[Factor], list[Factor]] = [], []
        for sign, product in zip(signs, products, strict=True):
            sides[bool(sign) and sign.type == "MINUS"].append(self._product(product.children, scope))
        return sides[0][0] if len(products) == 1 and sides[0] else Addition(0, tuple(sides[0]), tuple(sides[1]))

    def _product(self, items: Sequence[Any], scope: _Scope) -> Factor:
        above: list[Factor] = []
        below: list[Factor] = []
        rest = list(items)
        while rest:
            divides = isinstance(rest[0], Token) and rest[0].type == "OVER"
            del rest[:divides]
            (below if divides else above).append(self._take(rest, scope))
        return above[0] if len(above) == 1 and not below else Sum(0, tuple(above), tuple(below))

    def _take(self, rest: list[Any], scope: _Scope) -> Factor:
        """Takes one factor off the front of `rest`."""
        item = rest.pop(0)
        if _kind(item) not in ("sigma", "closed_sigma"):
            return self._atom(item, scope)
        bound = self._bound(item)
        inner = scope.deeper({symbol: self._uncaptured(symbol, scope) for symbol in bound})
        if _kind(rest[0]) == "round" and (item.data == "closed_sigma" or all(s in scope.meanings for s in bound)):
            body = self.expression(rest.pop(0).children[0], inner)
        elif item.data == "closed_sigma" == _kind(rest[0]):
            body = self._take(rest, inner)
        else:
            body = self._product(rest, inner)
            rest.clear()
        over = self._mask(inner.meanings[symbol] for symbol in bound)
        plain = type(body) is Sum and not body.over
        return Sum(over, body.above, body.below) if plain and isinstance(body, Sum) else Sum(over, (body,))

    def _bound(self, sigma: Any) -> list[Symbol]:
        events = list(sigma.find_data("event"))
        for event in events:
            if any(event.children[2:]):
                raise at(event.children[0].start_pos, "a sum runs over all of a variable's values, so give it none.")
        return [self._symbol(event) for event in events]

    def _uncaptured(self, symbol: Symbol, scope: _Scope) -> Symbol:
        """A sum inside a shared part must not capture the part's arguments."""
        if all(new != symbol or old == symbol for old, new in scope.meanings.items()):
            return symbol
        return symbol._replace(primes=1 + max(s.primes for s in (*scope.meanings.values(), *self.symbols.extra)))

    def _atom(self, item: Any, scope: _Scope) -> Factor:
        self.terms += 1
        if self.terms > MOST_TERMS:
            raise limits.too_large("Written out in full, the formula", MOST_TERMS, "terms")
        match _kind(item):
            case "NUMBER":
                return Number(Fraction(item))
            case "value":
                value = self._events([item], scope)
                return Prob(value, value, mean=True)
            case "probability":
                return self._probability(item, scope)
            case "fraction":
                above, below = (self.expression(side, scope.deeper({})) for side in item.children)
                return Sum(0, (above,), (below,))
            case "call":
                return self._call(item, scope)
        return self.expression(item.children[0], scope.deeper({}))

    def _probability(self, tree: Any, scope: _Scope) -> Prob:
        head, events, conditions = tree.children
        if any(tree.find_data("action")):
            raise NotObservational("A do() is left in the formula. The data hold only what is seen, not what is set.")
        of, given = self._events(events.children, scope), self._events(conditions.children if conditions else [], scope)
        mean = bool(re.search(r"^[Ee𝔼]|\{E\}", head))
        if mean and (len(events.children) > 1 or events.children[0].children[3]):
            raise at(head.start_pos, "E(…) takes one variable with no value, as in E(Y | X).")
        return Prob(of, given, mean=mean)

    def _call(self, tree: Any, scope: _Scope) -> Factor:
        name, given = _part_name(tree.children[0]), tree.children[1]
        if name not in self.definitions:
            raise at(tree.children[0].start_pos, f"{name} is not defined. Add a line that starts {name}(…) =")
        listed, body = self.definitions[name]
        parameters, arguments = ([self._symbol(e) for e in side.children] if side else [] for side in (listed, given))
        if [s.variable for s in parameters] != [s.variable for s in arguments]:
            raise at(tree.children[0].start_pos, f"{name} takes the variables of its definition, in the same order.")
        meant = (scope.meanings.get(symbol, symbol) for symbol in arguments)
        return self.expression(body, scope.deeper(dict(zip(parameters, meant, strict=True))))

    def _events(self, events: Iterable[Any], scope: _Scope) -> int:
        return self._mask(scope.meanings.get(symbol, symbol) for symbol in map(self._symbol, events))

    def _mask(self, symbols: Iterable[Symbol]) -> int:
        return sum({1 << number_of(self.symbols, symbol) for symbol in symbols})

    def _symbol(self, event: Any) -> Symbol:
        name, primes, *more = event.children
        world, value = more or (None, None)
        if world:
            raise NotObservational("A counterfactual is left in the formula. The data hold only the actual world.")
        if name not in self.names:
            self.names[name] = self._variable(name)
        if value:
            return Symbol(self.names[name], _word(value))
        return Symbol(self.names[name], None, len(re.findall("['′’]|prime", (primes or "").replace("″", "''"))))

    def _variable(self, token: Token) -> int:
        names, word = self.diagram.names, _word(token)
        if token.type == "NAME" and word.endswith("}"):  # LaTeX spells both X1 and X_1 as X_{1}.
            word = next((name for name in names if LATEX.name(name).casefold() == word.casefold()), word)
        try:
            name = terms(parse_query(f"P({quoted(word)})", names))[0].of[0].name
        except InputError as error:
            raise at(token.start_pos, str(error).replace("The graph", "the graph")) from None
        if self.diagram.latent >> self.diagram.index[name] & 1:
            raise NotObservational(f"{name} is unobserved, so the data hold no probability that names it.")
        return self.diagram.index[name]


_LATEX_WORDS = {"backslash": "\\", "asciitilde": "~", "asciicircum": "^", "bar": "|", "less": "<", "greater": ">"}


def _word(token: Token) -> str:
    if token.type == "QUOTED":
        return re.sub(r'\\(["\\])', r"\1", token[1:-1])
    if token.type == "TEXT":
        return re.sub(r"\\text([a-z]+)\{\}|\\(.)", lambda m: m[2] or _LATEX_WORDS.get(m[1], m[0]), token[6:-1])
    return str(token)


def _kind(item: Any) -> str:
    return str(item.type if isinstance(item, Token) else item.data)


def _part_name(token: Any) -> str:
    return re.sub(r"[_{}(]", "", token)

"""The syntax of formulas: Hedgerow's text, its LaTeX, and what people type. `formula_parser` gives it meaning."""

from __future__ import annotations

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from hedgerow.identify import limits
from hedgerow.identify.errors import InputError, cited

LONGEST = 5_000
DEEPEST = 30

_QUOTED = r'"(?:[^"\\]|\\[\s\S])*"|“[^”]*”'
_TEXT = r"\\text\{(?:\\text[a-z]+\{\}|\\[^a-z]|[^{}\\])*\}"

# A product is flat, and a sigma is one of its items, because how far a sum reaches depends on more than syntax.
_GRAMMAR = r"""
start: [_EQUALS] expression (_EQUALS expression)* definition*
definition: DEFINED [events] ")" _EQUALS expression
expression: [MINUS] product ((PLUS | MINUS) product)*
product: sigma* _atom ((_TIMES | OVER)? sigma* _atom)*
sigma: SIGMA "[" events "]" -> closed_sigma
     | SIGMA ("{" events "}" | "(" events ")" | index ("," index)*)
index: (INDEX | QUOTED) [PRIMES] -> event
_atom: probability | call | fraction | round | square | value | NUMBER
probability: HEAD events [_BAR conditions] (")" | "]")
conditions: (event | action) (("," | ";") (event | action))*
action: DO events ")"
call: CALLED [events] ")"
fraction: _FRAC "{" expression "}" "{" expression "}"
round: "(" expression ")"
square: "[" expression "]" | "{" expression "}"
value: _word [PRIMES]
events: event ("," event)*
event: _word [PRIMES] [world] [_EQUALS (VALUE | QUOTED | TEXT)]
world: "[" [events] "]" | "{" [events] "}"
_word: NAME | QUOTED | TEXT

HEAD.3: /(Pr|pr|[PpEeℙ𝔼]|\\Pr|\\math(bb|rm)\{[PE]\})\s*(\\left\s*)?[(\[]/
DO.3: /(do|Do|DO|\\(mathrm|text|operatorname|mathit)\{do\})\s*(\\left\s*)?\(/
SIGMA.3: /((sum|Sum|SUM)(?![^\W_])|\\sum(\\limits)?|\\Sigma|[Σ∑])\s*_?/
DEFINED.4: /Q(\d+|_\{\d+\})\((?=(<quoted>|<text>|[^()"“\\])*\)\s*=)/
CALLED.3: /Q(\d+|_\{\d+\})\(/
NUMBER.2: /\d{1,9}(\.\d{1,9})?(?!\w)/
INDEX: /[a-z](?=P\(|Σ)|\w+/
NAME: /[A-Za-z]_\{\d+\}|\w+/
VALUE: /-?[\w.]+/
QUOTED: /<quoted>/
TEXT: /<text>/
PRIMES: /(['′’″]|\^\\prime|\^\{(\\prime)+\})+/
_BAR: /[|∣]|\\mid|\\vert/
_EQUALS.2: /=|\{=\}/
_TIMES: /[*·⋅×∗]|\\cdot|\\times/
_FRAC: /\\[dt]?frac/
OVER: /[\/÷]/
PLUS: "+"
MINUS: /[-−–]/
%ignore /\s+|[$&]|\\[,;:! \\]|\\(left|right|middle|[Bb]igg?[lrm]?|q?quad|displaystyle)(?![a-z])/
%ignore /\\(begin|end)\{gathered\}/
""".replace("<quoted>", _QUOTED).replace("<text>", _TEXT)

_OPEN, _CLOSE = "([{", ")]}"
_BRACKET = re.compile("|".join((_QUOTED, _TEXT, r"\\.|[()\[\]{}]")))
_BARE_SUM = re.compile(r"(\bsum|[Σ∑])\s*\(?\s*P\(")
# What to say was expected, by a terminal that would have fitted. The first that applies is used.
_WANTED = {
    "INDEX": "the variable to sum over, as in sum_z",
    "HEAD": "a probability such as P(y | x)",
    "NAME": "a variable's name",
    "VALUE": "a value",
    "COMMA": "a comma or a closing bracket",
}


def syntax_tree(text: str) -> Tree[Token]:
    if len(text) > LONGEST:
        raise limits.too_large("The formula", LONGEST, "characters")
    if not text.strip():
        raise InputError("Write a formula, such as sum_z P(y | x, z) P(z).")
    _check_brackets(text)
    if bare := _BARE_SUM.search(text):
        raise at(bare.start(), "say what to sum over, as in sum_z P(y | x, z) P(z).")
    try:
        return _parser().parse(text)
    except UnexpectedCharacters as error:
        raise at(error.pos_in_stream, f"{cited(error.char)} has no meaning here.") from None
    except UnexpectedToken as error:
        wanted = next((words for terminal, words in _WANTED.items() if terminal in error.expected), "something else")
        if error.token.type == "$END":
            raise InputError(f"The formula ends too soon: expected {wanted}.") from None
        raise at(error.token.start_pos, f"expected {wanted}, but found {cited(error.token)}.") from None


def at(position: int | None, cause: str) -> InputError:
    return InputError(f"At character {(position or 0) + 1}: {cause}")


def _check_brackets(text: str) -> None:
    unclosed: list[int] = []
    for found in _BRACKET.finditer(text):
        if found[0] in _OPEN:
            unclosed.append(found.start())
            if len(unclosed) > DEEPEST:
                raise too_deep()
        elif found[0] in _CLOSE:
            if not unclosed:
                raise at(found.start(), f"“{found[0]}” closes nothing.")
            if (opener := text[unclosed.pop()]) != _OPEN[_CLOSE.index(found[0])]:
                raise at(found.start(), f"“{found[0]}” cannot close “{opener}”.")
    if unclosed:
        raise at(unclosed[-1], f"“{text[unclosed[-1]]}” is never closed.")


def too_deep() -> InputError:
    return limits.too_large("The formula", DEEPEST, "levels of brackets and sums")


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")

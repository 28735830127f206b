"""Turns columns of text into numbers or categories, however the numbers are spelled."""

from __future__ import annotations

from collections.abc import Sequence

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from hedgerow.identify.estimation.sample import MISSING

_SPACE = " \u00a0\u202f'’"
_UNIT = "$€£¥% \u00a0\u202f"
_EXPONENT = r"([eE][-+]?\d+)?$"
# By decimal mark: how a number looks, and what separates its thousands.
_SPELLINGS = {
    ".": (rf"^[-+]?((\d+|[1-9]\d{{0,2}}([,{_SPACE}]\d{{3}})+)(\.\d*)?|\.\d+){_EXPONENT}", f"[,{_SPACE}]"),
    ",": (rf"^[-+]?(\d+|[1-9]\d{{0,2}}([.{_SPACE}]\d{{3}})+)(,\d+)?{_EXPONENT}", f"[.{_SPACE}]"),
}


def typed_columns(columns: Sequence[pa.Array], separator: str) -> list[pd.Series]:
    """A column such as 1,234 fits either decimal mark. The other columns decide it, or else the separator does."""
    encoded = [pc.dictionary_encode(pa.chunked_array(column).combine_chunks()) for column in columns]
    absent = pa.array(sorted(MISSING))
    words = [pc.if_else(pc.is_in(pc.utf8_lower(c.dictionary), absent), None, c.dictionary) for c in encoded]
    digits = [pc.replace_substring(pc.utf8_trim(each, _UNIT), "−", "-") for each in words]
    marks = [[mark for mark, (shape, _) in _SPELLINGS.items() if _all_match(each, shape)] for each in digits]
    # A leading zero may mark a code, which `sample` decides from the spellings.
    marks = [
        [] if pc.any(pc.match_substring_regex(each, r"^0\d+$")).as_py() else fitting
        for each, fitting in zip(digits, marks, strict=True)
    ]
    certain = {fitting[0] for fitting in marks if len(fitting) == 1}
    usual = certain.pop() if len(certain) == 1 else "," if separator == ";" else "."
    typed = []
    for column, text, figures, fitting in zip(encoded, words, digits, marks, strict=True):
        if fitting:
            mark = usual if usual in fitting else fitting[0]
            plain = pc.replace_substring(pc.replace_substring_regex(figures, _SPELLINGS[mark][1], ""), mark, ".")
            typed.append(pc.cast(plain, pa.float64()).take(column.indices).to_pandas())
        else:
            typed.append(pc.dictionary_encode(text).take(column.indices).to_pandas())
    return typed


def _all_match(texts: pa.Array, pattern: str) -> bool:
    return bool(pc.all(pc.match_substring_regex(texts, pattern), min_count=0).as_py())

"""Tian's complete algorithm for one district (Tian and Pearl 2002; Shpitser and Pearl 2006; Huang and Valtorta 2006).

Q[C] is the distribution of C when everything else is set by intervention. The data give Q[T] for each district T of
the graph. To get Q[C] for a smaller, connected C, take A, the ancestors of C inside T:

- if A = C, sum Q[T] down to Q[C];
- if A = T, stop, for (T, C) is a hedge;
- otherwise sum down to Q[A], take C's district in A as the new T, and repeat.
"""

from __future__ import annotations

from collections.abc import Iterator

from hedgerow.identify.algebra import Algebra
from hedgerow.identify.diagram import Diagram, before, members, neighbours
from hedgerow.identify.expression import ONE, Prob, Sum


def narrowings(diagram: Diagram, inner: int, outer: int) -> Iterator[tuple[int, int]]:
    """Each (T, A) on the way from the district `outer` to `inner`. The last A is `inner` unless there is a hedge."""
    while True:
        ancestors = diagram.ancestors(inner, within=outer)
        yield outer, ancestors
        if ancestors in (inner, outer):
            return
        outer = diagram.district(inner, within=ancestors)


def hedges(diagram: Diagram, variables: int) -> Iterator[tuple[int, int]]:
    """The hedge (T, C) of each district C of `variables` whose Q the data do not determine."""
    for inner in diagram.districts(variables):
        outer = diagram.district(inner)
        if outer == inner:
            continue
        *_, (outer, ancestors) = narrowings(diagram, inner, outer)
        if ancestors != inner:
            yield outer, inner


def conditionals(diagram: Diagram, district: int) -> dict[int, Prob]:
    """For each member of a district, its probability given all that precedes it. Their product is the district's Q."""
    found = {}
    for variable in members(district):
        linked = diagram.district(1 << variable, within=district & before(variable))
        found[variable] = Prob(1 << variable, (linked | neighbours(diagram.parents, linked)) & before(variable))
    return found


def q_factor(algebra: Algebra, inner: int) -> Sum:
    """Q[inner] in terms of the observed distribution. There must be no hedge for it."""
    diagram = algebra.diagram
    outer = diagram.district(inner)
    if outer != inner:
        outer = diagram.district(inner, within=diagram.ancestors(inner))
    kernels = {variable: algebra.ratio([p]) for variable, p in conditionals(diagram, outer).items()}
    for district, ancestors in narrowings(diagram, inner, outer):
        kernels = _sum_down(algebra, {v: kernels[v] for v in members(district)}, district & ~ancestors)
    return algebra.ratio(kernels.values())


def _sum_down(algebra: Algebra, kernels: dict[int, Sum], dropped: int) -> dict[int, Sum]:
    """From the conditionals of Q[T] to those of Q[A], each a ratio of two marginals of Q[T].

    They must come from Q[T], and not from the observed distribution: that is the whole point of the napkin graph.
    """
    result, involved, previous = {}, [], ONE
    for variable, kernel in kernels.items():
        if not kernel.free & dropped:
            result[variable] = kernel
            continue
        involved.append(kernel)
        if not dropped >> variable & 1:
            marginal = algebra.sum(dropped & before(variable), algebra.ratio(involved))
            result[variable], previous = algebra.ratio([marginal], [previous]), marginal
    return result

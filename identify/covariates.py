"""What to adjust for: every minimal set, a smallest, and the one that gives the most precise estimate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hedgerow.identify.budget import Budget
from hedgerow.identify.diagram import members
from hedgerow.identify.graph import Graph
from hedgerow.identify.separators import Separators, nearest_separator
from hedgerow.identify.study import Study


class EfficientSet(NamedTuple):
    """If `optimal`, no valid set gives a lower asymptotic variance in any model of the graph.

    Otherwise that could not be proved, and the claim holds only against the other minimal sets.
    """

    members: frozenset[str]
    optimal: bool


def adjustment_sets(
    graph: Graph, treatments: Iterable[str], outcomes: Iterable[str], *, given: Iterable[str] = (), direct: bool = False
) -> Iterator[frozenset[str]]:
    """The minimal adjustment sets, lazily and with polynomial delay. The graph's marks are ignored, but for `latent`.

    The empty set means that no adjustment is needed; no set at all, that none will do.
    """
    return minimal_sets(Study(graph, treatments, outcomes, given, direct))


def minimal_sets(study: Study, budget: Budget | None = None) -> Iterator[frozenset[str]]:
    if separators := _separators(study):
        yield from map(study.named, separators.minimal(budget))


def smallest_set(study: Study) -> frozenset[str] | None:
    """A valid set with the fewest members, and the most precise of those. None if no set is valid."""
    separators = _separators(study)
    return study.named(separators.smallest()) if separators else None


def efficient_set(study: Study, budget: Budget | None = None) -> EfficientSet | None:
    """The optimal set where one provably exists, or else the best minimal set. None if no set is valid.

    A valid set O is at least as precise as a valid Z if (1) given O and the treatments, Z says no more about the
    outcomes, and (2) given Z, O says no more about the treatments (Henckel, Perković and Maathuis 2022, theorem 3.4).
    Without hidden variables this finds their O-set, and among ancestors that of Smucler, Sapienza and Rotnitzky 2022.
    """
    separators = _separators(study)
    if not separators:
        return None
    optimal = _optimal(study, separators.ends, budget or Budget())
    return EfficientSet(study.named(separators.nearest_targets() if optimal is None else optimal), optimal is not None)


def _optimal(study: Study, beside_outcomes: int, budget: Budget) -> int | None:
    diagram, back_doors, given = study.diagram, study.back_doors, study.given
    treatments, outcomes = study.treatments, study.outcomes
    # (1) holds for the outcomes' Markov boundary among the variables that are in some valid set.
    usable, checked = study.allowed, diagram.ancestors(treatments | outcomes | given)
    while unchecked := (boundary := diagram.relevant(outcomes, usable | treatments | given) & usable) & ~checked:
        for variable in members(unchecked):
            budget.spend(2)
            if nearest_separator(back_doors, outcomes, treatments, study.allowed, given | 1 << variable) is None:
                usable ^= 1 << variable
            elif not diagram.separated(treatments, 1 << variable, beside_outcomes | given):
                return None
        checked |= unchecked
    # (2) holds for the outcomes' neighbours in the moral graph, since every valid set cuts those off from the
    # treatments. It holds for any other member that they screen off, whichever colliders are opened.
    exposed = diagram.reach(treatments, beside_outcomes | given, diagram.ancestors(usable | treatments | given))[0]
    if exposed & boundary & ~beside_outcomes or not back_doors.separated(treatments, outcomes, boundary | given):
        return None
    return boundary


def _separators(study: Study) -> Separators | None:
    separators = Separators(study.back_doors, study.treatments, study.outcomes, study.allowed, study.given)
    return separators if separators.exist and not study.given & study.forbidden else None

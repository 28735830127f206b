import random

import networkx as nx
import pytest
from truth import as_dag, random_graph

from hedgerow.identify import CycleError, Graph, InputError, ask, limits, parse_graph


def test_separation_agrees_with_networkx_also_after_projection():
    rng = random.Random(0)
    for _ in range(500):
        graph, order = random_graph(rng, 9, latent=rng.randint(0, 3))
        a, b, *given = rng.sample(order, rng.randint(2, 5))
        expected = nx.is_d_separator(as_dag(graph), a, b, set(given))
        for diagram in (graph.diagram(), graph.diagram().observed()):
            assert diagram.separated(diagram.set_of([a]), diagram.set_of([b]), diagram.set_of(given)) == expected


def test_a_cycle_can_be_read_but_gets_no_verdict():
    graph = parse_graph("X -> A -> B -> X; B -> Y")
    with pytest.raises(CycleError, match="X → A → B → X") as raised:
        ask(graph, "P(Y | do(X))")
    assert raised.value.cycle == ["X", "A", "B"]


@pytest.mark.parametrize(
    ("text", "cause"), [("X -- Y", "undirected"), ("X -> Y -> S; S [selected]", "selected"), ("X -> X -> Y", "cycle")]
)
def test_what_the_engine_cannot_reason_about_withholds_the_verdict(text, cause):
    graph = parse_graph(text)
    with pytest.raises(InputError, match=cause):
        ask(graph, "P(Y | do(X))")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((["X", "X"],), "Two variables are named X"),
        ((["X", 3],), "not 3"),
        ((["X"], [("X", "Y")]), "Y is used by an edge"),
        ((["X"], [], [], ["U"]), "U is used by"),
        ((["X"], [], [("X", "X")]), "to itself"),
        ((["X", "Y"], [("X", "Y", "Z")]), "a pair of names"),
        (([f"V{i}" for i in range(limits.VARIABLES + 1)],), "which is the limit"),
    ],
)
def test_a_bad_graph_names_its_fault(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Graph(*arguments)


def test_the_marks_are_the_default_question_and_adjusted_is_no_condition():
    graph = parse_graph("X [exposure]; Y [outcome]; M [adjusted]; X -> M -> Y")
    assert str(ask(graph).formula) == "P(Y | X)"
    with pytest.raises(InputError, match="mark an exposure"):
        ask(parse_graph("X -> Y"))

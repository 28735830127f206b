"""The answer: the verdict, the formula or the obstruction, and what is lit on the canvas."""

from __future__ import annotations

from markupsafe import Markup

from hedgerow.components import question_bar, why
from hedgerow.components.html import Child, joined, tag, unbroken
from hedgerow.components.icons import icon
from hedgerow.components.painting import Light, Painting, Request, light
from hedgerow.identify import Answer, CycleError, Formula, Graph, Hedge, InputError, ask
from hedgerow.identify.counterfactuals import Counterfactual
from hedgerow.identify.criteria import Criterion
from hedgerow.identify.diagram import members
from hedgerow.identify.explain.reasons import POSITIVITY, blocking_path, obstruction, reason, suspicion
from hedgerow.identify.formats.stored_questions import Unfinished
from hedgerow.identify.notation import HTML, TEXT
from hedgerow.identify.paths import Path
from hedgerow.identify.wording import listed

_HEADLINES = {
    "identifiable": ("check", "Identifiable"),
    "blocked": ("cross", "Not identifiable"),
    "incomplete": ("dots", "Question unfinished"),
    "error": ("alert", "No verdict"),
}
_KINDS = {"w-graph": "W-graph", "kite": "Kite", "district": "Recanting district"}


def layout() -> Markup:
    return tag(
        "section",
        tag("div", id="verdict", data_state="pending", role="status"),
        tag("p", "Working it out…", id="waiting", role="status"),
        tag("div", id="asked", class_="math"),
        tag("div", id="formula", class_="math", data_text=""),
        tag("div", id="reason"),
        id="answer",
        aria_label="Answer",
        data_channel="verdict",
    )


def respond(text: str) -> Painting:
    request = Request.model_validate_json(text)
    graph = request.document.graph()
    try:
        graph.diagram()
        answer = ask(graph, request.document.asked())
    except InputError as error:
        painting = _refusal(graph, error)
    else:
        checklist = answer.checklist
        formula = answer.formula
        painting = _yes(answer, formula, checklist) if formula else _no(answer, request.number("step"))
        painting["counterfactual"] = any(isinstance(solution, Counterfactual) for solution in answer.solutions)
        painting["html"] |= {
            "asked": _sized(HTML.question(answer.question) + " =" * bool(formula), TEXT.question(answer.question)),
            "criteria": why.render(checklist, request.view.get("criterion")),
        }
    return question_bar.add_to(painting, request.document)


def _painting(state: str, *reasons: Child) -> Painting:
    sign, words = _HEADLINES[state]
    headline = joined(tag("span", icon(sign), class_="badge"), tag("h2", words))
    html: dict[str, str] = {
        "verdict": headline,
        "reason": joined(*reasons),
        "asked": "",
        "formula": "",
        "criteria": why.WAITING,
    }
    return {"state": state, "html": html, "classes": {}}


def _refusal(graph: Graph, error: InputError) -> Painting:
    if isinstance(error, Unfinished):
        return _painting("incomplete", tag("p", str(error)))
    remedy = None
    if isinstance(error, CycleError):
        fault = light(paths=[Path((*error.cycle, error.cycle[0]), ("→",) * len(error.cycle))])
    elif graph.other_edges:
        fault = {"nodes": [], "edges": list(graph.other_edges)}
    else:
        fault = light(graph.selected)
        remedy = (
            tag("button", "Set the mark aside", data_action="unmark-selected", class_="outlined")
            if graph.selected
            else None
        )
    painting = _painting("error", tag("p", str(error)), remedy)
    painting["classes"] = {"cycle" if isinstance(error, CycleError) else "fault": fault}
    return painting


def _yes(answer: Answer, formula: Formula, checklist: list[Criterion]) -> Painting:
    suspect = next((c.path for c in checklist if c.name == "tian" and not c.holds), None)
    anything = formula.arbitrary
    painting = _painting(
        "identifiable",
        tag("p", f"for any value of {listed(anything)}", class_="any", data_light=light(anything))
        if anything
        else None,
        tag("p", reason(answer)),
        tag("p", unbroken(suspicion(suspect)), class_="suspicion", tabindex=0, data_light=light(paths=[suspect]))
        if suspect
        else None,
        tag("div", tag("small", POSITIVITY), why.copy_buttons(formula), class_="fine-print"),
    )
    painting["formula"] = text = str(formula)
    painting["html"]["formula"] = _sized(formula.html(), text)
    painting["classes"] = {"suspect": _edges_of([suspect])}
    return painting


def _no(answer: Answer, step: int) -> Painting:
    witnesses = answer.witnesses
    paths = [blocking_path(answer, witness) for witness in witnesses]
    step %= len(witnesses)
    witness, path = witnesses[step], paths[step]
    if isinstance(witness, Hedge):
        shades = [_region(answer.graph, witness.outer), _region(answer.graph, witness.inner)]
        kind, lit = "Hedge", light(paths=[path])
        detail = f"{listed(witness.outer)}, shaded. The data cannot isolate {listed(witness.inner)}, the darker part."
    else:
        shades = [_region(answer.graph, witness.path or (witness.variable,))]
        kind, lit = _KINDS[witness.kind], light([witness.variable], [path])
        detail = f"{witness.variable} is needed at two values."
    painting = _painting(
        "blocked",
        tag("p", unbroken(obstruction(answer, witness)), tabindex=0, data_light=lit),
        tag("p", tag("b", kind), " ", detail, class_="witness"),
        _stepper(step, len(witnesses)) if len(witnesses) > 1 else None,
    )
    blocking, current = _edges_of(paths), set(lit["edges"])
    painting["shades"] = shades
    painting["classes"] = {
        "blocking": blocking,
        "aside": {"nodes": [], "edges": [e for e in blocking["edges"] if not {e, e[::-1]} & current]},
        "witness": light([] if isinstance(witness, Hedge) else [witness.variable]),
    }
    return painting


def _sized(mathematics: str, text: str) -> Markup:
    """The stylesheet sets long mathematics in smaller type."""
    return tag("div", Markup(mathematics), class_="sized", style=f"--length: {len(text)}")


def _stepper(step: int, count: int) -> Markup:
    return tag(
        "div",
        tag(
            "button",
            icon("left"),
            id="previous-obstruction",
            aria_label="Previous obstruction",
            data_view={"step": step - 1},
        ),
        tag("span", f"Obstruction {step + 1} of {count}"),
        tag(
            "button", icon("right"), id="next-obstruction", aria_label="Next obstruction", data_view={"step": step + 1}
        ),
        class_="stepper",
    )


def _edges_of(paths: list[Path | None]) -> Light:
    return {"nodes": [], "edges": light(paths=paths)["edges"]}


def _region(graph: Graph, names: tuple[str, ...]) -> Light:
    """These variables, the unobserved ones that lie between them, and the edges among them all."""
    diagram = graph.diagram()
    core = diagram.set_of(names)
    nearby = diagram.ancestors(core, diagram.latent)
    inside = set(names)
    for v in members(nearby & ~core):
        if ((diagram.parents[v] | diagram.children[v] | diagram.siblings[v]) & nearby).bit_count() > 1:
            inside.add(diagram.names[v])
    return {"nodes": sorted(inside), "edges": [edge for edge in graph.edges if edge[0] in inside and edge[2] in inside]}

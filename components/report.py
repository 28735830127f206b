"""A review as one printable HTML file, which loads nothing and holds no rows."""

from __future__ import annotations

from importlib.metadata import version

import numpy as np
from markupsafe import Markup

from hedgerow.components import review_findings as findings
from hedgerow.components.html import ASSETS, Child, joined, tag
from hedgerow.components.report_assumptions import assumptions
from hedgerow.components.review_plot import plot
from hedgerow.identify import InputError
from hedgerow.identify.estimation import Review, Sample
from hedgerow.identify.estimation.estimator import shown
from hedgerow.identify.estimation.sample import Column
from hedgerow.identify.explain.reasons import POSITIVITY
from hedgerow.identify.formats import svg
from hedgerow.identify.formats.document import Document
from hedgerow.identify.formats.figure import figure
from hedgerow.identify.formats.stored_questions import EffectQuestion
from hedgerow.identify.wording import counted

_STYLES = ("base", "formula", "findings", "report")
# A value that fewer rows have could point to a person.
_FEWEST_NAMED = 5
_MOST_NAMED = 12
_METHOD = (
    "Each causal measure is a difference of two queries. The graph alone decides whether it is identifiable, that is, "
    "whether unlimited data would determine it. If so, it is estimated; if not, the data confine it to a range, its "
    "bounds. All measures use the same rows.",
    "A 95% interval shows sampling error only, and takes the rows to be independent draws from one population. For "
    "bounds, it widens both ends. It does not allow for a wrong graph, or for rows that are missing for a reason.",
    "A reading is “within” if the whole interval lies inside the threshold, “beyond” if it lies wholly outside, and "
    "otherwise “cannot tell”. Readings are not corrected for the number of measures.",
    f"The direct, indirect and spurious parts are those of Zhang and Bareinboim (2018), signed to add up. {POSITIVITY}",
)


def write(document: Document, review: Review) -> str:
    """`document` gives the title, the positions and the notes of the graph that was reviewed."""
    for group, size in review.group_sizes.items():
        if size < _FEWEST_NAMED:
            raise InputError(
                f"The {group} group has fewer than {_FEWEST_NAMED} cases, so a report would give away their values."
            )
    title = f"Fairness review: {document.title}" if document.title else "Fairness review"
    styles = "".join((ASSETS / "css" / f"{name}.css").read_text(encoding="utf-8") for name in _STYLES)
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content="default-src 'none'; style-src 'unsafe-inline'"),
        tag("title", title),
        tag("style", Markup(styles)),
    )
    caption = tag("figcaption", "The verdict under the graph is that of the total effect alone.", class_="note")
    sections: dict[str, Child] = {
        "The graph": tag("figure", Markup(_picture(document, review)), caption, class_="graph"),
        "Findings": _findings(review),
        "Assumptions": assumptions(document, review),
        "Formulas": _formulas(review),
        "The data": _data(review.sample) if review.sample else tag("p", "No data were used."),
        "Method": [tag("p", paragraph) for paragraph in _METHOD],
    }
    body = tag(
        "body",
        tag("h1", title),
        tag("p", f"This compares {findings.subject(review)}.", class_="lead"),
        tag("p", " ".join(f"{label}: {words}." for label, words in findings.choices(review).items())),
        [tag("section", tag("h2", heading), content) for heading, content in sections.items()],
        tag(
            "footer",
            f"Made with Hedgerow {version('hedgerow')}. The findings hold only if the graph does.",
            class_="note",
        ),
        class_="report",
    )
    return f"<!DOCTYPE html>{tag('html', head, body, lang='en')}\n"


def _picture(document: Document, review: Review) -> str:
    """The graph as it was reviewed, whatever the editor was asking."""
    ids, setting = {node.name: node.id for node in document.nodes}, review.setting
    question = EffectQuestion(kind="effect", treatments=[ids[setting.sensitive]], outcomes=[ids[setting.outcome]])
    nodes = [n.model_copy(update={"latent": n.name in review.graph.latent, "adjusted": False}) for n in document.nodes]
    return svg.draw(figure(document.model_copy(update={"nodes": nodes, "question": question})))


def _findings(review: Review) -> Markup:
    rows, others = (
        [tag("tr", findings.cells(finding, finding.title)) for finding in part.values()]
        for part in (review.measures, review.associations)
    )
    sample = review.sample
    basis = (
        [findings.rows_used(sample), *sample.notes] if sample else ["Without data, this says what could be learned."]
    )
    basis += filter(None, [review.threshold_note])
    return joined(tag("p", " ".join(basis)), plot(review), findings.table(review, rows, others))


def _formulas(review: Review) -> list[Markup]:
    said = review.sample.notes if review.sample else ()
    return [
        tag(
            "div",
            tag("h3", finding.title),
            findings.mathematics(finding.answer),
            findings.method(finding.estimate, said) if finding.estimate else None,
            class_="working",
        )
        for finding in review.measures.values()
        if finding.answer
    ]


def _data(sample: Sample) -> Markup:
    rows = [
        tag("tr", tag("th", name, scope="row"), tag("td", _summary(column, sample)))
        for name, column in sample.columns.items()
    ]
    fine = f"This report holds no rows, and this summary names no value that fewer than {_FEWEST_NAMED} rows have."
    return joined(
        tag("p", findings.rows_used(sample)), tag("table", rows, class_="findings"), tag("p", fine, class_="note")
    )


def _summary(column: Column, sample: Sample) -> str:
    counts = np.bincount(column.codes, sample.weights)
    if column.is_continuous:
        return f"{len(counts):,} different numbers, with a mean of {shown(counts @ column.values() / counts.sum())}"
    named = sorted(code for code in np.argsort(-counts, kind="stable")[:_MOST_NAMED] if counts[code] >= _FEWEST_NAMED)
    parts = [f"{column.labels[code]} ({counts[code]:,.0f})" for code in named]
    if rest := len(counts) - len(named):
        parts.append(f"{counted(rest, 'rarer value')} ({counts.sum() - counts[named].sum():,.0f})")
    return "; ".join(parts)

"""One job in a worker: everything that the page now shows of a table, sent part by part, the quickest first."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from markupsafe import Markup
from pydantic import BaseModel

from hedgerow.components.data import columns as data_columns
from hedgerow.components.data import estimate as data_estimate
from hedgerow.components.data.table import Matching, Table
from hedgerow.components.html import joined
from hedgerow.components.review import fit as review_fit
from hedgerow.components.review import page as review_page
from hedgerow.components.review import report
from hedgerow.components.review.findings import rows_used
from hedgerow.components.review.form import Form
from hedgerow.components.serving.replies import reply
from hedgerow.components.serving.worker import Event, Tell
from hedgerow.identify import InputError
from hedgerow.identify.estimation import Finding, Review, Setting, review
from hedgerow.identify.estimation.fairness import judged
from hedgerow.identify.estimation.tables import read_table
from hedgerow.identify.formats.document import Document

if TYPE_CHECKING:
    from hedgerow.identify.estimation.fit import Fit

T = TypeVar("T")

_RESULTS_KEPT = 6


class Job(BaseModel):
    """`shown` is the part of the page that is in view, and `name` is the table's."""

    document: Document
    name: str = ""
    example: str | None = None  # If the table is the gallery's.
    shown: Literal["", "tab", "review"] = ""
    picks: dict[str, str] = {}
    fit: bool = False
    pinned: review_page.Pin | None = None
    report: bool = False


class Desk:
    """One visitor's table, with the last few slow results, so that an undo or a new threshold is answered at once."""

    def __init__(self, rows: bytes | None = None) -> None:
        self._rows = rows
        self._table: Table | None = None
        self._results: dict[str, Any] = {}

    def work(self, text: bytes, tell: Tell) -> None:
        try:
            if self._rows:
                tell({"doing": "Reading the table"})
                self._table, self._rows = Table(read_table(self._rows)), None
        except InputError as error:
            tell({"unreadable": str(error)})
            return

        def paint(text: bytes) -> Event:
            self._paint(Job.model_validate_json(text), tell)
            return {}

        if refusal := reply(paint, text):
            tell(dict(refusal))

    def _paint(self, job: Job, tell: Tell) -> None:
        matching = Matching(self._table, job.document) if self._table else None
        if matching:
            html = {
                "table-size": joined(data_columns.size(matching)),
                "data-caveat": data_columns.caveat(matching),
                "matching": data_columns.matches(matching),
                "table-preview": data_columns.preview(matching.table),
            }
            tell({"html": html, "marks": data_columns.marks(matching)})
        if job.shown == "review":
            self._review(job, matching, tell)
        elif job.shown == "tab" and matching:
            checkpoint = functools.partial(tell, {"doing": "Estimating"})
            checkpoint()
            key = _basis(matching), job.document.question, job.picks
            estimate = self._kept(("estimate", key), lambda: data_estimate.render(matching, job.picks, checkpoint))
            tell({"html": {"estimate": estimate}})
            if job.fit:
                self._fit(matching, tell)

    def _fit(self, matching: Matching, tell: Tell) -> None:
        from hedgerow.components.data import fit as data_fit  # SciPy and scikit-learn are slow to import.
        from hedgerow.identify.estimation.fit import check_fit

        progress = functools.partial(_testing, tell)
        try:
            graph, frame, options = matching.document.graph(), matching.table.frame, matching.options()
            fit = self._kept(("fit", _basis(matching)), lambda: check_fit(graph, frame, progress=progress, **options))
            tell(dict(data_fit.paint(fit, matching)))
        except InputError as error:
            tell({"html": {"fit": data_columns.refusal(error, matching)}})

    def _review(self, job: Job, matching: Matching | None, tell: Tell) -> None:
        form = Form(job.document, matching)
        tell({"html": {"review-form": form.html()}})
        try:
            done = self._reviewed(job.document, form.setting(), matching, tell)
        except InputError as error:
            tell({"html": {"findings": data_columns.refusal(error, matching)}})
            return
        now = review_page.pin(done, job.document, job.name)
        truths = review_page.true_values(done, matching, job.example) if matching and job.example else {}
        findings = review_page.render(done, matching, truths, (job.pinned, now) if job.pinned else None)
        basis = rows_used(done.sample) if done.sample else "With no table loaded, this says what data could tell."

        def show(caution: Markup | None) -> None:
            html = {"findings": joined(caution, findings), "review-rows": joined(basis)}
            tell({"html": html, "pin": now.model_dump()})

        fit = self._review_fit(matching, tell, lambda: show(review_fit.caution(None))) if matching else None
        show(review_fit.caution(fit) if fit else None)
        if job.report:
            tell({"doing": "Writing the report"})
            tell({"report": report.write(job.document, done, fit, job.name)})

    def _review_fit(self, matching: Matching, tell: Tell, meanwhile: Callable[[], None]) -> Fit | InputError:
        """`meanwhile` runs first if the tests are still to be made, so that the numbers need not wait for them."""

        def test() -> Fit | InputError:
            meanwhile()
            from hedgerow.identify.estimation import fit  # SciPy and scikit-learn are slow to import.

            graph, progress = matching.document.graph(), functools.partial(_testing, tell)
            return fit.review_fit(graph, matching.table.frame, progress=progress, **matching.options())

        return self._kept(("review fit", _basis(matching)), test)

    def _reviewed(self, document: Document, setting: Setting, matching: Matching | None, tell: Tell) -> Review:
        def progress(share: float, doing: str) -> None:
            tell({"doing": doing, "share": share})

        graph = document.graph()
        if not matching:
            return review(graph, setting, progress=progress)

        def with_data() -> Review:
            # What the graph alone says comes at once, while the numbers take their time.
            unmeasured = [name for name in graph.nodes if name not in matching.headers]
            verdicts = review(graph.replace(latent=(*graph.latent, *unmeasured)), setting, progress=lambda *_: tell({}))
            tell({"early": {"findings": review_page.render(verdicts, matching, {}, None)}})
            return review(graph, setting, matching.table.frame, progress=progress, **matching.options())

        done = self._kept(("review", _basis(matching), replace(setting, threshold=0)), with_data)
        return replace(
            done,
            setting=replace(done.setting, threshold=setting.threshold),
            measures=_against(done.measures, setting.threshold),
            associations=_against(done.associations, setting.threshold),
        )

    def _kept(self, basis: object, compute: Callable[[], T]) -> T:
        key = repr(basis)
        result: T = self._results.pop(key) if key in self._results else compute()
        self._results = dict([*self._results.items(), (key, result)][-_RESULTS_KEPT:])
        return result


def _testing(tell: Tell, share: float, doing: str) -> None:
    tell({"doing": f"Testing {doing}", "share": share})


def _basis(matching: Matching) -> object:
    """All that a result rests on, other than the table and what is asked."""
    graph, choices = matching.document.graph(), matching.choices
    edges = graph.edges, graph.latent, graph.selected
    return matching.ids, edges, matching.headers, matching.count, choices.bins, choices.cuts


def _against(findings: Mapping[str, Finding], threshold: float) -> dict[str, Finding]:
    return {
        name: replace(found, reading=judged(found.estimate, threshold)) if found.estimate and found.reading else found
        for name, found in findings.items()
    }

"""Estimates and reviews as plain text."""

from __future__ import annotations

from hedgerow.identify.estimation.estimator import Estimate
from hedgerow.identify.estimation.fairness import Finding, Review


def estimate_text(question: str, estimate: Estimate) -> str:
    verdict = [] if estimate.identifiable else ["The graph does not identify this."]
    verdict += ["The bounds are tight."] if estimate.tight else []
    method = f"From {estimate.method}. {_rows(estimate.rows, estimate.rows_lost)}"
    return "\n".join([f"{question}: {estimate}", *verdict, *estimate.notes, method])


def review_text(review: Review) -> str:
    setting, sample = review.setting, review.sample
    general = (
        [_rows(sample.size, sample.lost), *sample.notes] if sample else ["No data: this is what could be learned."]
    )

    def entry(finding: Finding) -> str:
        verdict = finding.answer and ("identifiable" if finding.answer.identifiable else "not identifiable")
        number = finding.estimate and str(finding.estimate)
        reading = (
            finding.reading
            and f"{finding.reading} {'against ' * (finding.reading == 'cannot tell')}±{setting.threshold:g}"
        )
        notes = [note for note in (finding.estimate.notes if finding.estimate else ()) if note not in general]
        result = "; ".join(filter(None, (number, reading, verdict))) or "not asked"
        details = filter(None, (finding.meaning, finding.problem and str(finding.problem), *notes))
        return "\n    ".join([f"{finding.title}: {result}", *details])

    heading = f"{setting.sensitive}: {setting.compare} compared with {setting.reference}, on {setting.outcome}"
    associations = ["", "Not causal", *map(entry, review.associations.values())] if review.associations else []
    return "\n".join([heading, *general, "", *map(entry, review.measures.values()), *associations])


def _rows(used: int, lost: int) -> str:
    return f"{used:,} cases used; {lost:,} lost to missing values."

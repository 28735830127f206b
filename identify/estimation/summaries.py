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
        results, details = [], [finding.meaning]
        if finding.estimate:
            results.append(str(finding.estimate) + ", tight" * bool(finding.estimate.tight))
            details += [note for note in finding.estimate.notes if note not in general]
        if finding.reading:
            results.append(f"{finding.reading} (threshold ±{setting.threshold:g})")
        if finding.answer:
            results.append("identifiable" if finding.answer.identifiable else "not identifiable")
        if finding.problem:
            details.append(str(finding.problem))
        return "\n    ".join([f"{finding.title}: {'; '.join(results) or 'not asked'}", *details])

    heading = f"{setting.sensitive}: {setting.compare} compared with {setting.reference}, on {setting.outcome}"
    heading += "".join(f"\n{group}: {size:,} cases" for group, size in review.group_sizes.items())
    heading += f"\n{note}" if (note := review.threshold_note) else ""
    associations = ["", "Not causal", *map(entry, review.associations.values())] if review.associations else []
    return "\n".join([heading, *general, "", *map(entry, review.measures.values()), *associations])


def _rows(used: int, lost: int) -> str:
    return f"{used:,} cases used; {lost:,} lost to missing values."

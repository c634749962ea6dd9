"""The summary of a link, and the notes on its shared items."""

from ogive.findings.formatting import format_count, format_quoted_list
from ogive.findings.link_titles import describe_equivalent_score, describe_scale, describe_shift
from ogive.schemas.fit import Estimate
from ogive.schemas.linking import Linking
from ogive.statistics.linking.drift import MIN_ANCHOR_RESPONSES, MIN_SLOPE_RATIO

_ADVISED_ANCHORS = 10

TOO_FEW_RESPONSES_NOTE = (
    f"It has fewer than {format_count(MIN_ANCHOR_RESPONSES, 'answer')} in one of the exams."
)
NO_VARIANCE_NOTE = "In each exam, every student got the same mark on it."
NO_COMMON_SPLIT_NOTE = "It is marked differently in the two exams."


def describe_drift(drift: Estimate, slope_ratio: Estimate | None) -> str:
    changes = []
    if not drift.lower < 0 < drift.upper:
        changes.append(f"has become {'easier' if drift.mean > 0 else 'harder'}")
    if slope_ratio and not slope_ratio.lower < 1 < slope_ratio.upper:
        if slope_ratio.median > MIN_SLOPE_RATIO:
            changes.append("separates students more sharply than before")
        elif slope_ratio.median < 1 / MIN_SLOPE_RATIO:
            changes.append("separates students less well than before")
    return f"It {' and '.join(changes) or 'has changed'}."


def build_summary(linking: Linking, unconfirmed_names: list[str], earlier_has_groups: bool) -> list[str]:
    """Describe `linking` in sentences. Those with an exam's title come from `link_titles`."""
    shared = linking.shared
    anchor_count = sum(item.anchor for item in shared)
    sentences = [describe_scale(linking)]
    if shift_sentence := describe_shift(linking):
        sentences.append(shift_sentence)
    sentences.append(describe_equivalent_score(linking))
    if earlier_has_groups:
        sentences.append(
            "The scale is that of the whole earlier class. Its own analysis measures from a reference group, "
            "so take its students' abilities from the link's score table."
        )
    if unconfirmed_names:
        sentences.append(
            f"{format_quoted_list(unconfirmed_names)} "
            f"{'was' if len(unconfirmed_names) == 1 else 'were'} not paired: "
            "the same number in both exams need not be the same question."
        )
    if drifted := [item.name for item in shared if item.drifted]:
        sentences.append(
            f"{format_quoted_list(drifted)} {'has' if len(drifted) == 1 else 'have'} drifted, and had "
            f"no say in the "
            "link. Check for changes in wording, key or teaching, and for questions that have become known."
        )
    if anchor_count < _ADVISED_ANCHORS:
        sentences.append(
            f"On {format_count(anchor_count, 'question')}, one unnoticed change can move the whole scale. "
            f"Share at least {_ADVISED_ANCHORS} next time."
        )
    return sentences

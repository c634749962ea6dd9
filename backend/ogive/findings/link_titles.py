"""The exams' titles in a link, and the sentences that contain them."""

from typing import NamedTuple

from ogive.findings.groups import describe_ability_gap
from ogive.schemas.linking import Linking

_NEW_SUFFIX = " (new)"
_MAX_TITLE_LENGTH = 60


class LinkTitles(NamedTuple):
    new: str
    earlier: str
    scale: str


def disambiguate_titles(new: str, earlier: str, scale: str | None) -> LinkTitles:
    """Add a suffix to titles that repeat. `scale` is None if the earlier exam defines the scale."""
    if scale is None:
        scale = earlier
    elif earlier in (scale, scale + _NEW_SUFFIX):
        earlier = f"{scale} (earlier)"
    return LinkTitles(new + _NEW_SUFFIX if new in (earlier, scale) else new, earlier, scale)


def replace_titles(linking: Linking, titles: LinkTitles) -> Linking:
    """Return `linking` with `titles` in its fields and summary. All else stays as stored."""
    renamed = linking.model_copy(
        update={
            "scale": titles.scale,
            "new": linking.new.model_copy(update={"title": titles.new}),
            "earlier": linking.earlier.model_copy(update={"title": titles.earlier}),
        }
    )
    describers = describe_scale, describe_shift, describe_equivalent_score
    replacements = {describe(linking): describe(renamed) for describe in describers}
    summary = [replacements.get(sentence, sentence) for sentence in linking.summary]
    return renamed.model_copy(update={"summary": summary})


# `replace_titles` finds these sentences in stored summaries by equality, so their wording is fixed.


def describe_scale(linking: Linking) -> str:
    shared_count, anchor_count = len(linking.shared), sum(item.anchor for item in linking.shared)
    subset = f"{anchor_count} of the " if anchor_count < shared_count else ""
    earlier = linking.earlier.title
    sharing = "they share" if earlier == linking.scale else f"it shares with {_quote_title(earlier)}"
    return (
        f"{_quote_title(linking.new.title)} is on the scale of {_quote_title(linking.scale)}, "
        f"through {subset}{shared_count} questions that {sharing}."
    )


def describe_shift(linking: Linking) -> str | None:
    """Compare the new class with the class that it was linked to. None for a link stored without `shift`."""
    if not (linking.shift and linking.sd_ratio):
        return None
    earlier_class = f"the earlier class, which took {_quote_title(linking.earlier.title)}"
    return describe_ability_gap("the new class", earlier_class, linking.shift, linking.sd_ratio)


def describe_equivalent_score(linking: Linking) -> str:
    mean = linking.new.mean.mean if linking.new.mean else 0
    typical = min(linking.new.scores, key=lambda row: abs(row.ability - mean))
    return (
        f"A typical score of {typical.raw_score:g} on the new exam is worth about "
        f"{round(typical.equivalent, 1):g} on {_quote_title(linking.earlier.title)}."
    )


def _quote_title(title: str) -> str:
    return f"“{title}”" if len(title) <= _MAX_TITLE_LENGTH else f"“{title[: _MAX_TITLE_LENGTH - 1]}…”"

"""Limits on the number of findings of a long exam."""

from collections import defaultdict

from ogive.findings.formatting import format_count, format_quoted_list
from ogive.schemas.quality import Finding, FindingCode

MAX_FINDINGS_PER_CODE = 10
# Each completes "300 more questions …".
_PREDICATES: dict[FindingCode, str] = {
    "suspect_key": "may have a wrong key, or run backwards",
    "no_variance": "tell no students apart",
    "weak_discrimination": "do not separate strong from weak students",
    "attractive_distractor": "have a wrong answer that draws strong students",
    "dependence": "repeat or go together with others",
    "misfit": "do not behave like the other questions",
    "dif": "favour one group",
    "too_hard": "are very hard",
    "too_easy": "are very easy",
    "distractor_outdrew_key": "have a wrong answer that was more popular than the key",
    "unused_distractor": "have a wrong answer that hardly anyone picks",
}
_ADVICE = "Start with the ones listed singly. The findings column of the table of questions marks them all."


def condense_findings(findings: list[Finding]) -> list[Finding]:
    """Keep the first item findings of each code and severity, and merge the rest into one finding."""
    condensed, by_kind = [], defaultdict(list)
    for finding in findings:
        if finding.item:
            by_kind[finding.code, finding.severity].append(finding)
        else:
            condensed.append(finding)
    for similar in by_kind.values():
        listed, remaining = similar[:MAX_FINDINGS_PER_CODE], similar[MAX_FINDINGS_PER_CODE:]
        names = list(dict.fromkeys(name for finding in remaining for name in list_flagged_items(finding)))
        condensed += [*listed, _merge_findings(remaining, names)] if len(names) > 1 else similar
    return condensed


def list_flagged_items(finding: Finding) -> list[str]:
    """Return the items that `finding` is about. The members of a second dimension have no fault each."""
    if finding.item:
        return [finding.item, *finding.related_items]
    return finding.related_items if finding.is_pooled else []


def _merge_findings(findings: list[Finding], names: list[str]) -> Finding:
    code = findings[0].code
    # Only a key test is evidence enough to rescore many items at once.
    keys = [finding.suggested_key for finding in findings if code == "suspect_key"]
    return Finding(
        code=code,
        severity=findings[0].severity,
        item=None,
        title=f"{format_count(len(names), 'more question')} {_PREDICATES[code]}",
        message=f"They are {format_quoted_list(names, count=len(names))}.",
        advice=_ADVICE,
        related_items=names,
        is_pooled=True,
        suggested_key={name: answer for key in keys for name, answer in key.items()},
    )

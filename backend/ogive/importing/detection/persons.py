"""Assigns roles to the columns that describe persons."""

from typing import cast

from ogive.data import limits
from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection.profile import Profile
from ogive.importing.values import CellType
from ogive.schemas.reading import ColumnRole


def rank_identifier(profile: Profile) -> int:
    """Return how reliably a column identifies the person, from 0 (not at all) to 6."""
    role, column = profile.header_role, profile.column
    is_varied = column.distinct_count > 1 or len(column) == 1
    is_repetitive = role is None and profile.uniqueness <= th.MAJORITY
    if (
        column.filled_count < len(column) / 2
        or is_repetitive
        or not (is_varied or role == "id")
        or profile.is_time
    ):
        return 0
    if role == "id" and lexicon.STUDENT_ID.occurs_in(profile.name):
        return 6 * is_varied
    if role == "id" or (role == "person" and not profile.mostly_matches(r"\s|^\D+$")):
        return 2 if profile.is_serial else 5
    if profile.is_email and role != "covariate":
        return 4
    if role is None and profile.is_numeric_id:
        return 1 if profile.is_serial else 3
    return 3 * (role is None and profile.cell_type == CellType.TEXT and profile.mostly_matches(r"^\S*\d\S*$"))


def detect_person_roles(profiles: list[Profile], has_id: bool) -> dict[int, ColumnRole]:
    """Return a role for each of `profiles`, which are no items, by column index."""
    roles = {profile.index: _get_attribute_role(profile) for profile in profiles}
    identifier = None if has_id else max(filter(rank_identifier, profiles), key=rank_identifier, default=None)
    others = [profile for profile in profiles if profile is not identifier and profile.text_counts]
    names = [p for p in others if p.header_role == "name"][:3] or [*filter(_holds_names, others)][:2]
    roles |= {profile.index: "name" for profile in names}
    if identifier:
        roles[identifier.index] = "id"
    covariates = [index for index, role in roles.items() if role == "covariate"]
    return roles | dict.fromkeys(covariates[limits.MAX_COVARIATES :], "ignored")


def _holds_names(profile: Profile) -> bool:
    is_text = profile.cell_type == CellType.TEXT and not profile.is_time and not profile.is_email
    is_varied = profile.header_role == "person" or (
        not profile.header_role and profile.uniqueness > th.VAST_MAJORITY
    )
    return (
        profile.index < th.LABEL_COLUMNS
        and is_text
        and is_varied
        and profile.column.filled_count > len(profile.column) / 2
    )


def _get_attribute_role(profile: Profile) -> ColumnRole:
    role = profile.header_role
    if not profile.text_counts or profile.is_time:
        return "ignored"
    if role in ("attempt", "version") or (role == "total" and profile.holds_points):
        return cast(ColumnRole, role)
    if role == "covariate":
        return "total" if profile.maximum else "covariate"
    is_categorical = (
        profile.column.distinct_count <= th.MAX_COVARIATE_LEVELS and profile.uniqueness <= th.MAJORITY
    )
    return "covariate" if role is None and is_categorical and profile.maximum is None else "ignored"

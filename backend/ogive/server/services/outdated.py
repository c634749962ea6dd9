"""Whether an analysis still reflects its dataset's key and reading."""

from sqlalchemy.orm import Session

from ogive.server.store.analyses import AnalysisRow
from ogive.server.store.datasets import DatasetRow, find_reading
from ogive.server.store.resources import get_owned_resource


def is_outdated(session: Session, analysis: AnalysisRow) -> bool:
    """Return True if the dataset's current reading is not the one that `analysis` used."""
    dataset = get_owned_resource(session, DatasetRow, analysis.dataset_id, analysis.owner_id)
    return find_reading(session, dataset).id != analysis.parent_id

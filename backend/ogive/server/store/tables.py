"""The metadata of all tables, for migrations and backups."""

import pkgutil
from importlib import import_module

from sqlalchemy import MetaData

from ogive.server import store
from ogive.server.store.base import Base


def load_table_metadata() -> MetaData:
    for module in pkgutil.iter_modules(store.__path__, "ogive.server.store."):
        import_module(module.name)
    return Base.metadata

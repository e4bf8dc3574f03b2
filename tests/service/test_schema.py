"""The migrations make the tables that the code expects."""

import importlib
import pkgutil
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import app.library
from app.library.database import Library
from app.library.tables import Base
from app.settings import Settings


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_migrations_match_the_tables(database, request):
    for module in pkgutil.iter_modules(app.library.__path__, "app.library."):
        importlib.import_module(module.name)
    url = None if database == "sqlite" else request.getfixturevalue("postgres").new_database("bare")
    with closing(Library(Settings(database_url=url))) as library, library.reading() as session:
        context = MigrationContext.configure(session.connection())
        assert compare_metadata(context, Base.metadata) == []

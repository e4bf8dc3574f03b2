"""The HTTP application: gathers the routes around one library."""

import importlib
import pkgutil
from importlib.metadata import version

from fastapi import FastAPI

import app.api
from app.api.problems import RESPONSES, answer_with_problems
from app.library.database import Library


def create_app(library: Library | None = None) -> FastAPI:
    """Includes the `router` of every module in this package that has one."""
    api = FastAPI(
        title="Sightscreen",
        summary="Search sports video by its commentary.",
        version=version("sightscreen"),
        responses=RESPONSES,
        generate_unique_id_function=lambda route: route.name,
    )
    api.state.library = library or Library()
    answer_with_problems(api)
    for found in pkgutil.iter_modules(app.api.__path__):
        module = importlib.import_module(f"app.api.{found.name}")
        if hasattr(module, "router"):
            api.include_router(module.router)
    return api

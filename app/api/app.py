"""The HTTP application: gathers the routes around one library, behind the gate."""

import importlib
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles

import app.api
from app.api.bodies import BodyLimit
from app.api.clips import Projector
from app.api.gate import Gate
from app.api.headers import SecurityHeaders
from app.api.metrics import Measured
from app.api.openapi import DescribedAPI
from app.api.origins import Origins
from app.api.problems import RESPONSES, answer_with_problems
from app.library.database import Library
from app.pipeline.sandbox import Sandbox
from app.web import pages


def create_app(
    library: Library | None = None, sandbox: Sandbox | None = None, host: str | None = None
) -> FastAPI:
    """Includes the `router` of every module in this package that has one.

    `host` is the address that the server listens on. Any but loopback calls for keys.
    """
    library = library or Library()
    origins, projector = Origins(library.settings, host), Projector(library)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with closing(projector.cutter):
            if host is not None:
                projector.cutter.warm_up()
            yield

    api = DescribedAPI(
        title="Sightscreen",
        summary="Search sports video by its commentary.",
        version=version("sightscreen"),
        responses=RESPONSES,
        generate_unique_id_function=lambda route: route.name,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    api.state.library, api.state.sandbox = library, sandbox or Sandbox()
    api.state.origins, api.state.projector = origins, projector
    answer_with_problems(api)
    for found in pkgutil.iter_modules(app.api.__path__):
        module = importlib.import_module(f"app.api.{found.name}")
        if hasattr(module, "router"):
            api.include_router(module.router)
    api.include_router(pages.router)
    api.mount("/static", StaticFiles(packages=[("app.web", "static")]))
    api.mount("/embed/static", StaticFiles(packages=[("app.web.embed", "static")]))
    api.mount("/docs/static", StaticFiles(packages=[("fastapi_offline", "static")]))

    # The last one added sees a request first.
    api.add_middleware(BodyLimit)
    api.add_middleware(Gate, library, origins, shells=pages.PATHS)
    api.add_middleware(
        CORSMiddleware,
        allow_origins=origins.cors,
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=["*"],
        allow_private_network=True,
    )
    api.add_middleware(SecurityHeaders, origins.public)
    api.add_middleware(Measured)
    return api

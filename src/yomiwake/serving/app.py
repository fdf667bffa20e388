"""The service's routes."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.types import Scope

from yomiwake import __version__
from yomiwake.serving.documents import document_routes
from yomiwake.serving.metrics import Measured
from yomiwake.serving.origins import OwnSiteOnly
from yomiwake.serving.requests import RequestReader
from yomiwake.serving.responses import Streamed
from yomiwake.serving.schema import AnalyzeRequest, AnalyzeResponse, ModelInfo, Problem, Reloaded
from yomiwake.serving.service import Service

_PAGE = Path(__file__).with_name("page")
_ONLY_OWN_ASSETS = {"Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'"}
_ALWAYS_CHECK = {"Cache-Control": "no-cache"}
"""Or after an upgrade a browser would mix the scripts of two releases."""
_PROBLEMS = {
    400: "The body is not JSON",
    403: "The request comes from another web site",
    408: "The body came too slowly",
    409: "The new model cannot be loaded",
    413: "The body is too large",
    422: "The JSON is not a request",
    503: "The queue is full",
}
# The body is read by hand, so that its size is limited first.
_BODY = {"required": True, "content": {"application/json": {"schema": AnalyzeRequest.model_json_schema()}}}


class _CheckedFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_ALWAYS_CHECK)
        return response


def create_app(
    service: Service, *, reload_every: float | None = None, allowed_hosts: Iterable[str] = (), loopback: bool = True
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        watcher = asyncio.create_task(service.keep_reloading(reload_every)) if reload_every else None
        yield
        if watcher:
            watcher.cancel()
        service.close()

    # FastAPI's documentation pages would load scripts from the web.
    app = FastAPI(title="yomiwake", version=__version__, docs_url=None, redoc_url=None, lifespan=lifespan)
    app.add_middleware(OwnSiteOnly, allowed=allowed_hosts, loopback=loopback)
    app.add_middleware(Measured, metrics=service.metrics)
    reader = RequestReader(service.limits)

    @app.post(
        "/analyze",
        response_model=AnalyzeResponse,
        responses=_problems(400, 403, 408, 413, 422, 503),
        openapi_extra={"requestBody": _BODY},
    )
    async def analyze(request: Request) -> Response:
        """Analyse each text. The header X-Model-Digest names the one model that answered."""
        chunks, info = service.analyze(await reader.read(request))
        return Streamed(chunks, {"X-Model-Digest": info.digest})

    @app.get("/health")
    async def health() -> dict[str, str]:
        """The process is alive."""
        return {"status": "ok"}

    @app.get("/ready", responses=_problems(503))
    async def ready() -> dict[str, str]:
        """A model is loaded, and there is room for a request."""
        service.check_ready()
        return {"status": "ready"}

    @app.get("/model")
    async def model() -> ModelInfo:
        """The model in service."""
        return service.model.current.info

    @app.post("/reload", responses=_problems(403, 409))
    async def reload() -> Reloaded:
        """Look again at the path or alias that the service was started with, and switch to its model."""
        return await service.reload()

    @app.get("/metrics", response_class=Response)
    async def metrics() -> Response:
        """Metrics in Prometheus's text format."""
        return Response(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_PAGE / "index.html", headers=_ONLY_OWN_ASSETS | _ALWAYS_CHECK)

    app.include_router(document_routes(service))
    app.mount("/static", _CheckedFiles(directory=_PAGE))
    return app


def _problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem, "description": _PROBLEMS[status]} for status in statuses}

"""Keeps the pages of other web sites from using the service through a visitor's browser."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

ANY_HOST = "*"
_CONTAINERS_HOST = ("host.docker.internal", "host.containers.internal")
_SET_BY_PROXIES = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


class OwnSiteOnly:
    """Middleware that refuses a request from a page of another site, or to a name that the service does not go by.

    The second stops a site that points its own name at this machine (DNS rebinding). It applies on loopback, or once
    ``allowed`` has a name: on a network, the service cannot know what it is called.
    """

    def __init__(self, app: ASGIApp, *, allowed: Iterable[str] = (), loopback: bool = True) -> None:
        self._app = app
        self._allowed = {_name_and_port(name)[0] for name in allowed}
        self._checks_host = loopback or bool(self._allowed)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and ANY_HOST not in self._allowed and (cause := self._fault(scope)):
            detail = f"{cause}. To accept it, start the service with --allow-host NAME"
            await JSONResponse({"detail": detail}, 403)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _fault(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        _, own_port = scope.get("server") or (None, None)
        if self._checks_host and not self._is_own_host(headers, own_port):
            return "the Host header is not a name of this service"
        if not self._is_own_origin(headers):
            return "the Origin header names another web site"
        return None

    def _is_own_host(self, headers: Headers, own_port: int | None) -> bool:
        name, port = _name_and_port(headers.get("host", "localhost"))
        if name in self._allowed or _is_local(name):
            return True
        # A page can forge a proxy's headers, but to reach the service directly it must name the service's port.
        return (port or 80) != own_port and any(header in headers for header in _SET_BY_PROXIES)

    def _is_own_origin(self, headers: Headers) -> bool:
        # Only a browser can set Sec-Fetch-Site, and it stays true behind a proxy that rewrites Host.
        if "origin" not in headers or headers.get("sec-fetch-site") in ("same-origin", "none"):
            return True
        origin = _name_and_port(headers["origin"])
        hosts = (headers[header].split(",")[0] for header in ("host", "x-forwarded-host") if header in headers)
        return origin[0] in self._allowed or origin in map(_name_and_port, hosts)


def _name_and_port(address: str) -> tuple[str, int | None]:
    """Of a host or a URL. The name is in lower case, and empty if the address is malformed."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address.strip()}")
        return (parts.hostname or "").removesuffix("."), parts.port
    except ValueError:
        return "", None


def _is_local(name: str) -> bool:
    """Whether no stranger's DNS server can answer for the name: an address, a name without a dot, or a reserved one."""
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return bool(name) and ("." not in name or name.endswith(".localhost") or name in _CONTAINERS_HOST)
    return True

"""Where a request comes from: this computer or another, our own pages or another site's."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from app.errors import SightscreenError
from app.settings import Settings

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class Origins:
    def __init__(self, settings: Settings, bound_host: str | None) -> None:
        self._exposed = bool(settings.public_url) or not (
            bound_host is None or is_loopback(bound_host)
        )
        self.public = settings.public_url and _origin(settings.public_url, "PUBLIC_URL")
        self.cors = [
            "*" if url == "*" else _origin(url, "CORS_ORIGINS")
            for url in settings.cors_origins.replace(",", " ").split()
        ]

    def needs_key(self, request: HTTPConnection) -> bool:
        """Also for a visitor who comes through a proxy that no setting has told us of."""
        client = client_address(request)
        proxied = any(name in request.headers for name in _PROXY_HEADERS)
        return self._exposed or proxied or bool(client and not client.is_loopback)

    def is_cross_site(self, request: HTTPConnection) -> bool:
        if site := request.headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        # Browsers send that header only to HTTPS and to loopback.
        origin = request.headers.get("origin")
        own = origin == self.public or str(origin).partition("://")[2] == request.headers.get(
            "host"
        )
        return origin is not None and not own


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def names_loopback(url: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(url)
        return parts.username is None and is_loopback(parts.hostname or "")
    return False


def client_address(request: HTTPConnection) -> IPv4Address | IPv6Address | None:
    return _address(request.client.host) if request.client else None


def _address(host: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        address = ip_address(host)
        return getattr(address, "ipv4_mapped", None) or address
    return None


def _origin(url: str, setting: str) -> str:
    """As a browser writes it."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if (
            parts.scheme in _DEFAULT_PORTS
            and parts.hostname
            and not (parts.query or parts.fragment)
        ):
            host = parts.netloc.encode("idna").decode().lower()
            return f"{parts.scheme}://{host.removesuffix(_DEFAULT_PORTS[parts.scheme])}"
    raise SightscreenError(
        f"SIGHTSCREEN_{setting}: {url} is not an address like https://video.example.org."
    )

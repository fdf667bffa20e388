"""Which Host and Origin headers are accepted. The requests go to an app in this process, never to a network."""

import asyncio

import pytest
from starlette.responses import Response

from yomiwake.serving.origins import OwnSiteOnly

OWN, STRANGER, PROXY = "127.0.0.1:8000", "stranger.example", "api.example.com"
FORWARDED = {"x-forwarded-for": "192.0.2.1"}


def status(headers, **settings):
    sent = []

    async def send(message):
        sent.append(message)

    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "headers": encoded, "server": ("127.0.0.1", 8000)}
    asyncio.run(OwnSiteOnly(Response(), **settings)(scope, None, send))
    return sent[0]["status"]


@pytest.mark.parametrize(
    "headers",
    [
        {},
        *({"host": host} for host in (OWN, "LOCALHOST:9000", "[::1]:8000", "backend", "host.docker.internal:8000")),
        {"host": OWN, "origin": f"http://{OWN}"},
        {"host": PROXY, "origin": f"https://{PROXY}", **FORWARDED},
        {"host": OWN, "origin": f"https://{PROXY}", "sec-fetch-site": "same-origin"},
        {"host": OWN, "origin": f"http://{PROXY}", "x-forwarded-host": PROXY},
    ],
    ids=str,
)
def test_programs_proxies_and_the_own_page_are_served(headers):
    assert status(headers) == 200


@pytest.mark.parametrize(
    "headers",
    [
        *({"host": OWN, "origin": origin} for origin in (f"https://{STRANGER}", "null", "http://127.0.0.1:3000", "")),
        *({"host": host} for host in (STRANGER, f"localhost.{STRANGER}:8000", f"127.0.0.1.{STRANGER}", "[", "a:b")),
        {"host": f"{STRANGER}:8000", "origin": f"http://{STRANGER}:8000", "sec-fetch-site": "same-origin"},
        {"host": f"{STRANGER}:8000", "x-forwarded-host": "localhost", **FORWARDED},
        {"host": PROXY, "origin": f"https://{STRANGER}", "sec-fetch-site": "cross-site", **FORWARDED},
    ],
    ids=str,
)
def test_other_sites_are_refused(headers):
    assert status(headers) == 403


def test_on_a_network_any_name_will_do_until_some_are_listed():
    assert status({"host": PROXY}, loopback=False) == 200
    assert status({"host": PROXY, "origin": f"https://{STRANGER}"}, loopback=False) == 403
    assert status({"host": STRANGER}, loopback=False, allowed=[PROXY]) == 403


@pytest.mark.parametrize("allowed", [PROXY, "https://API.example.com/", f"{PROXY}:8000", "*"])
def test_a_listed_name_is_accepted_as_host_and_as_origin(allowed):
    assert status({"host": f"{PROXY}:8000"}, allowed=[allowed]) == 200
    assert status({"host": OWN, "origin": f"https://{PROXY}"}, allowed=[allowed]) == 200

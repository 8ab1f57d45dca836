"""One HTTP exchange that can be cancelled, follows no redirect and reads no endless reply."""

import asyncio
import json
import ssl
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx

from core.errors import Cancelled
from core.models.remote.endpoint import Endpoint
from core.models.remote.http.slots import CANCEL_POLL
from core.models.remote.replies.failures import CallFault, FaultKind
from core.models.remote.wire import Json
from core.task import Task

_CONNECT_SECONDS = 10.0
_MOST_BYTES = 32 << 20


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]
    text: str
    body: Any  # The JSON in `text`, or None.


def exchange(
    endpoint: Endpoint, url: str, headers: Mapping[str, str], body: Json | None, seconds: float, task: Task
) -> Response:
    """POST `body`, or GET if it is None. Cancelling hangs up, which also stops the server's work."""

    async def timed() -> Response:
        return await asyncio.wait_for(_send(endpoint, url, headers, body), seconds)

    async def watched() -> Response:
        sending = asyncio.ensure_future(timed())
        while not sending.done():
            if task.cancel.is_set():
                sending.cancel()
            await asyncio.wait([sending], timeout=CANCEL_POLL)
        if sending.cancelled():
            raise Cancelled
        return sending.result()

    task.check()
    try:
        return asyncio.run(watched())
    except TimeoutError:
        fault = CallFault(FaultKind.TIMED_OUT, f"no reply in {seconds:g} s")
    except httpx.InvalidURL as error:
        fault = CallFault(FaultKind.WRONG_ADDRESS, str(error))
    except httpx.RequestError as error:
        kind = FaultKind.WRONG_ADDRESS if "[SSL" in str(error) else FaultKind.SERVER_DOWN
        fault = CallFault(kind, str(error) or "the connection failed")
    # It is raised outside the handlers, so that it does not carry the request and its headers as context.
    raise fault


async def _send(endpoint: Endpoint, url: str, headers: Mapping[str, str], body: Json | None) -> Response:
    client = _client(endpoint)
    content = bytearray()
    method = "GET" if body is None else "POST"
    async with client, client.stream(method, url, headers=headers, json=body) as response:
        async for chunk in response.aiter_bytes():
            content += chunk
            if len(content) > _MOST_BYTES:
                raise CallFault(FaultKind.WRONG_ADDRESS, f"the reply is over {_MOST_BYTES >> 20} MB")
    text = content.decode(errors="replace")
    found = None
    with suppress(ValueError, RecursionError):
        found = json.loads(text)
    return Response(response.status_code, response.headers, text, found)


def _client(endpoint: Endpoint) -> httpx.AsyncClient:
    try:
        return httpx.AsyncClient(
            verify=_certificates(),
            timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS),
            follow_redirects=False,
            # A proxy named in the environment would take a local model's pictures off this machine.
            trust_env=not endpoint.on_this_machine,
        )
    except OSError:
        cause = "the certificates that SSL_CERT_FILE or SSL_CERT_DIR names cannot be read"
    except (ImportError, ValueError):  # Its message would repeat the proxy's password.
        cause = "the proxy named in the environment is not an http:// or https:// one"
    raise CallFault(FaultKind.WRONG_ADDRESS, cause)


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()

"""Reads a request's fields, as JSON or a form, within the server's limits."""

import hmac
import json
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message

_BYTES_A_CHARACTER, _OTHER_FIELDS = 12, 4096  # one may be escaped as two \uXXXX, or four %XX


class Settings(NamedTuple):
    max_characters: int
    api_key: str
    local_only: bool


class Fields(BaseModel):
    q: str | list[str]
    source: str = "auto"
    target: str = ""
    format: Literal["text", "html", ""] | None = None
    alternatives: int | None = Field(default=0, ge=0)
    candidates: bool = False

    def texts(self) -> list[str]:
        return [self.q] if isinstance(self.q, str) else self.q


async def _given(request: Request, most_bytes: int) -> dict[str, Any]:
    size = 0

    async def receive() -> Message:
        nonlocal size
        message = await request.receive()
        if (size := size + len(message.get("body", b""))) > most_bytes:
            raise HTTPException(413, f"the request is over {most_bytes:,} bytes")
        return message

    limited = Request(request.scope, receive)
    if "json" not in request.headers.get("content-type", ""):
        form = await limited.form(max_files=0, max_part_size=most_bytes)
        return {**request.query_params, **form} | ({"q": texts} if len(texts := form.getlist("q")) > 1 else {})
    try:
        return {**request.query_params, **json.loads(await limited.body())}
    except ValueError, TypeError, RecursionError:
        raise HTTPException(400, "the body is not a JSON object") from None


async def read_fields(request: Request, settings: Settings) -> Fields:
    given = await _given(request, settings.max_characters * _BYTES_A_CHARACTER + _OTHER_FIELDS)
    key = str(given.get("api_key", "")).encode(errors="replace")
    if settings.api_key and not hmac.compare_digest(key, settings.api_key.encode()):
        raise HTTPException(403, "the API key is missing or wrong")
    try:
        fields = Fields.model_validate(given)
    except ValidationError as error:
        raise HTTPException(400, f"{error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}") from None
    if (size := sum(len(text) or 1 for text in fields.texts())) > settings.max_characters:
        raise HTTPException(413, f"the text has {size:,} characters, and the limit is {settings.max_characters:,}")
    return fields

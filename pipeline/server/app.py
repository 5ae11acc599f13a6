"""The routes."""

import asyncio
import html
import re
import sys
from pathlib import Path
from socket import IPPROTO_TCP, TCP_NODELAY, create_server, getaddrinfo
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from pipeline.errors import EXPECTED, InputError
from pipeline.formats.content import Content, as_typed, parse_text, with_text
from pipeline.formats.segments import Job, translate_jobs
from pipeline.server.batcher import Batcher
from pipeline.server.requests import Fields, Settings, read_fields
from pipeline.text.codes import language_of
from pipeline.text.lines import check_line
from pipeline.translator import Translation, Translator

_NAMES = {
    "en": "English",
    "ja": "Japanese",
    "zh": "Chinese",
    "ko": "Korean",
    "es": "Spanish",
    "fr": "French",
    "de": "German",
}
_LINE_END = re.compile(r"(\r?\n)")
_PAGE = Path(__file__).with_name("page.html")


class _Service:
    def __init__(self, translator: Translator, settings: Settings) -> None:
        self._translator, self._settings, self._batcher = translator, settings, Batcher(translator)
        self._pair = list(map(language_of, translator.languages))
        # A model knows one source language, and does not look at the text to say so.
        self._detected = {"language": self._pair[0], "confidence": 0.0}

    def _language(self, side: int) -> dict[str, str]:
        return {"code": self._pair[side], "name": _NAMES.get(self._pair[side], self._pair[side])}

    async def page(self, request: Request) -> Response:
        return HTMLResponse(_PAGE.read_bytes())

    async def languages(self, request: Request) -> Response:
        return JSONResponse([self._language(side) | {"targets": self._pair[side + 1 :]} for side in (0, 1)])

    async def settings(self, request: Request) -> Response:
        limits = {"charLimit": self._settings.max_characters, "frontendTimeout": 500, "supportedFilesFormat": []}
        keys = dict.fromkeys(["apiKeys", "keyRequired"], bool(self._settings.api_key))
        lacking = dict.fromkeys(["suggestions", "filesTranslation"], False)
        return JSONResponse(
            limits | keys | lacking | {"language": {"source": self._language(0), "target": self._language(1)}}
        )

    async def detect(self, request: Request) -> Response:
        await read_fields(request, self._settings)
        return JSONResponse([self._detected])

    async def translate(self, request: Request) -> Response:
        fields = await read_fields(request, self._settings)
        if language_of(fields.source) not in ("auto", self._pair[0]) or language_of(fields.target) != self._pair[1]:
            raise HTTPException(400, "this server translates from source {} to target {}".format(*self._pair))
        texts = list(map(check_line, fields.texts()))
        answers: list[dict[str, Any]]
        if fields.format == "html":
            answers = [{"translatedText": text} for text in await run_in_threadpool(self._with_markup, texts)]
        else:
            parts = list(map(_LINE_END.split, texts))
            done = iter(await asyncio.wrap_future(self._batcher.submit([line for own in parts for line in own[::2]])))
            answers = [_answer([next(done) for _ in own[::2]], own[1::2], fields) for own in parts]
        answers = [
            answer | {"detectedLanguage": self._detected} if fields.source == "auto" else answer for answer in answers
        ]
        if isinstance(fields.q, str):
            return JSONResponse(answers[0])
        return JSONResponse(
            {key: [answer[key] for answer in answers] for key in (answers[0] if answers else ["translatedText"])}
        )

    def _with_markup(self, texts: list[str]) -> list[str]:
        def translate(lines: list[str]) -> list[str]:
            return [translation.text for translation in self._batcher.submit(lines).result()]

        def escaped(content: Content) -> str:
            return as_typed(with_text(content, lambda text: html.escape(text, quote=False)))

        jobs = [Job(parse_text(re.sub("&(?:#39|#x27|apos);", "'", text)), keeps_lines=False) for text in texts]
        return [escaped(result.content) for result in translate_jobs(translate, self._translator.memory, jobs)]


def _answer(lines: list[Translation], ends: list[str], fields: Fields) -> dict[str, Any]:
    def joined(system: str = "") -> str:
        texts = (next((one.text for one in line.candidates if one.system == system), line.text) for line in lines)
        return "".join(text + end for text, end in zip(texts, [*ends, ""], strict=True))

    answer: dict[str, Any] = {"translatedText": joined()}
    if fields.alternatives:
        others = dict.fromkeys(joined(one.system) for line in lines for one in line.candidates)
        answer["alternatives"] = [text for text in others if text != answer["translatedText"]][: fields.alternatives]
    if fields.candidates:
        answer["candidates"] = [
            {"chosen": line.system, "all": [one._asdict() for one in line.candidates]} for line in lines
        ]
    return answer


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    return JSONResponse({"error": str(error)}, 400 if isinstance(error, InputError) else 500)


def make_app(translator: Translator, settings: Settings) -> Starlette:
    service = _Service(translator, settings)
    routes = [
        Route("/", service.page),
        Route("/translate", service.translate, methods=["POST"]),
        Route("/detect", service.detect, methods=["POST"]),
        Route("/languages", service.languages, methods=["GET", "POST"]),
        Route("/frontend/settings", service.settings),
    ]
    # Or any web page could reach the model through the user's browser, under a name of its own for this address.
    hosts = ["localhost", "127.0.0.1", "[::1]"] if settings.local_only else ["*"]
    handlers: dict[Any, Any] = dict.fromkeys([HTTPException, ClientDisconnect, *EXPECTED], _refusal)
    return Starlette(routes=routes, middleware=[Middleware(TrustedHostMiddleware, hosts)], exception_handlers=handlers)


def serve(translator: Translator, host: str, port: int, max_characters: int, api_key: str) -> None:
    """Everything is opened before the first request, so a damaged model is found at once."""
    family, *_, address = getaddrinfo(host, port)[0]
    with create_server(address[:2], family=family, backlog=1024) as listener:
        listener.setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)  # or each answer's body waits 40 ms behind its header
        translator.translate(["Open the file.", "1"])
        sys.setswitchinterval(0.0005)  # a kernel that ends would wait 5 ms for a thread that is in Python
        settings = Settings(max_characters, api_key, address[0] in ("127.0.0.1", "::1"))
        print(f"Serving on http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}", flush=True)
        config = uvicorn.Config(make_app(translator, settings), log_level="warning", access_log=False)
        uvicorn.Server(config).run([listener])

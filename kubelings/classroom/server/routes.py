"""The class server's routes. There are three kinds of key, and each opens only its own."""

import logging
import sqlite3
import sys
import time
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kubelings.classroom import protocol
from kubelings.classroom.protocol import (
    API,
    JoinRequest,
    JoinResponse,
    ProtocolError,
    SyncRequest,
    SyncResponse,
)
from kubelings.classroom.server.board import Board
from kubelings.classroom.server.database import GroupCommit
from kubelings.classroom.server.security import (
    GuessLimit,
    SecurityMiddleware,
    is_same_secret,
    read_body,
)
from kubelings.classroom.server.store import ClassStore
from kubelings.classroom.text import is_visible, one_line
from kubelings.course.drill import DrillRequest

_PAGES = Path(__file__).with_name("pages")
_HOME_PAGE = "A kubelings class is here. To join it, run the line that your instructor shows.\n"


class _BoardRequest(msgspec.Struct):
    text: str = ""
    exercise: str = ""
    learner: protocol.Number = 0


def build_app(store: ClassStore, titles: dict[str, str], join_line: str) -> Starlette:
    commits = GroupCommit(store.database)
    learners = LearnerRoutes(store, commits)
    boards = BoardRoutes(store, commits, Board(store, titles), join_line)
    return Starlette(
        routes=[
            Route(f"{API}/sync", learners.sync, methods=["POST"]),
            Route(f"{API}/join", learners.join, methods=["POST"]),
            Route(f"{API}/leave", learners.leave, methods=["POST"]),
            Route("/board/{key}", boards.page),
            Route("/board/{key}/state", boards.state),
            Route("/board/{key}/exercises", boards.exercises),
            Route("/board/{key}/message", boards.message, methods=["POST"]),
            Route("/board/{key}/point", boards.point, methods=["POST"]),
            Route("/board/{key}/clear-hand", boards.clear_hand, methods=["POST"]),
            Route("/projector/{key}", boards.projector_page),
            Route("/projector/{key}/state", boards.projector_state),
            Mount("/assets", StaticFiles(directory=_PAGES / "assets")),
            Route("/", PlainTextResponse(_HOME_PAGE)),
        ],
        middleware=[Middleware(SecurityMiddleware)],
        exception_handlers=dict.fromkeys((HTTPException, ProtocolError, sqlite3.Error), _refusal),
    )


class LearnerRoutes:
    """No request names a learner: the token alone says whose progress it is."""

    def __init__(self, store: ClassStore, commits: GroupCommit) -> None:
        self._store = store
        self._commits = commits
        self._guesses = GuessLimit()

    async def join(self, request: Request) -> Response:
        store, sent = self._store, await read_body(request, JoinRequest)
        codes = map(protocol.plain_code, (sent.code, store.code))
        self._guesses.check(request.client.host if request.client else "", *codes)
        wanted, held = protocol.learner_name(sent.name), _token_of(request)
        if store.is_full() and not store.owner_of(held):
            raise HTTPException(409, "The class is full. Tell your instructor.")
        name, token = await self._commits.run(lambda: store.enrol(wanted, held))
        return _json(JoinResponse(name, token, store.plan))

    async def sync(self, request: Request) -> Response:
        store, learner = self._store, self._learner(request)
        sent = await read_body(request, SyncRequest)
        # Times are moved onto this machine's clock, since a laptop's may be hours out.
        offset = time.time() - sent.now
        if sent.reports:
            await self._commits.run(lambda: store.record(learner, sent.reports, offset))
        store.seen_at[learner] = time.time()
        acknowledged = [report.id for report in sent.reports]
        announcements = store.announcements(sent.heard)
        return _json(
            SyncResponse(acknowledged, announcements, store.is_hand_raised(learner), store.plan)
        )

    async def leave(self, request: Request) -> Response:
        learner = self._learner(request)
        await self._commits.run(lambda: self._store.release(learner))
        return _done()

    def _learner(self, request: Request) -> int:
        if learner := self._store.owner_of(_token_of(request)):
            return learner
        raise HTTPException(401, "This class does not know you. Run its join line again.")


class BoardRoutes:
    def __init__(
        self, store: ClassStore, commits: GroupCommit, board: Board, join_line: str
    ) -> None:
        self._store = store
        self._commits = commits
        self._board = board
        self._joining = {"join_line": join_line, "code": store.code}

    async def page(self, request: Request) -> Response:
        _require(request, self._store.instructor_key)
        return HTMLResponse((_PAGES / "board.html").read_bytes())

    async def state(self, request: Request) -> Response:
        _require(request, self._store.instructor_key)
        return JSONResponse(self._board.for_instructor() | self._joining)

    async def exercises(self, request: Request) -> Response:
        _require(request, self._store.instructor_key)
        return JSONResponse(self._board.choices())

    async def message(self, request: Request) -> Response:
        text = one_line((await self._read(request)).text, protocol.MAX_NOTE_LENGTH)
        if not is_visible(text):
            raise HTTPException(400, "The message is empty.")
        await self._commits.run(lambda: self._store.announce(message=text))
        return _done()

    async def point(self, request: Request) -> Response:
        exercise = (await self._read(request)).exercise
        if exercise not in dict(self._board.choices()) and not DrillRequest.parse(exercise):
            raise HTTPException(400, "The course has no such exercise, and it is no drill's id.")
        await self._commits.run(lambda: self._store.announce(exercise=exercise))
        return _done()

    async def clear_hand(self, request: Request) -> Response:
        learner = (await self._read(request)).learner
        await self._commits.run(lambda: self._store.clear_hand(learner))
        return _done()

    # The whole room can read the projector's address bar, so it has a key of its own.
    async def projector_page(self, request: Request) -> Response:
        _require(request, self._store.projector_key)
        return HTMLResponse((_PAGES / "projector.html").read_bytes())

    async def projector_state(self, request: Request) -> Response:
        _require(request, self._store.projector_key)
        return JSONResponse(self._board.for_projector() | self._joining)

    async def _read(self, request: Request) -> _BoardRequest:
        _require(request, self._store.instructor_key)
        return await read_body(request, _BoardRequest)


def _require(request: Request, key: str) -> None:
    if not is_same_secret(request.path_params["key"], key):
        raise HTTPException(403, "This link is not right. Use the one that `class serve` printed.")


def _token_of(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def _json(message: msgspec.Struct) -> Response:
    return Response(msgspec.json.encode(message), media_type="application/json")


def _done() -> Response:
    return JSONResponse({"done": True})


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, ProtocolError):
        return JSONResponse({"error": f"The class refused this: {error}."}, 400)
    cause = f"The class server cannot use its database: {error}."
    logging.getLogger(__name__).error(cause)
    print(f"error: {cause} Learners keep their reports until it can.", file=sys.stderr)
    return JSONResponse({"error": cause}, 503)

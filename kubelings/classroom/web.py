"""The class server's routes. There are three kinds of key, and each opens only its own."""

import sqlite3
import sys
import time
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kubelings.classroom import protocol
from kubelings.classroom.board import Board
from kubelings.classroom.database import GroupCommit
from kubelings.classroom.guards import Doorway, GuessLimit, is_same_secret, read_json
from kubelings.classroom.protocol import API, Malformed, Report, list_in, number_in, text_in
from kubelings.classroom.register import Register
from kubelings.classroom.text import is_visible, one_line

_PAGES = Path(__file__).with_name("pages")
_FRONT_DOOR = "A kubelings class is here. To join it, run the line that your instructor shows.\n"


def build_app(register: Register, titles: dict[str, str], join_line: str) -> Starlette:
    commits = GroupCommit(register.database)
    learners = LearnerRoutes(register, commits)
    boards = BoardRoutes(register, commits, Board(register, titles), join_line)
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
            Route("/", PlainTextResponse(_FRONT_DOOR)),
        ],
        middleware=[Middleware(Doorway)],
        exception_handlers=dict.fromkeys((HTTPException, Malformed, sqlite3.Error), _refusal),
    )


class LearnerRoutes:
    """No request names a learner: the token alone says whose progress it is."""

    def __init__(self, register: Register, commits: GroupCommit) -> None:
        self._register = register
        self._commits = commits
        self._guesses = GuessLimit()

    async def join(self, request: Request) -> Response:
        register, sent = self._register, await read_json(request)
        codes = map(protocol.plain_code, (text_in(sent, "code"), register.code))
        self._guesses.check(request.client.host if request.client else "", *codes)
        wanted, held = protocol.learner_name(text_in(sent, "name")), _token_of(request)
        if register.is_full() and not register.owner_of(held):
            raise HTTPException(409, "The class is full. Tell your instructor.")
        name, token = await self._commits.run(lambda: register.enrol(wanted, held))
        return JSONResponse({"name": name, "token": token, "plan": vars(register.plan)})

    async def sync(self, request: Request) -> Response:
        register, learner = self._register, self._learner(request)
        sent = await read_json(request)
        # Times are moved onto this machine's clock, since a laptop's may be hours out.
        offset = time.time() - number_in(sent, "now")
        heard = int(number_in(sent, "heard"))
        listed = list_in(sent, "reports", dict, protocol.MAX_REPORTS)
        if reports := [Report.parse(each, offset) for each in listed]:
            await self._commits.run(lambda: register.record(learner, reports))
        register.seen_at[learner] = time.time()
        return JSONResponse(
            {
                "acknowledged": [report.id for report in reports],
                "announcements": list(map(vars, register.announcements(heard))),
                "hand_raised": register.is_hand_raised(learner),
                "plan": vars(register.plan),
            }
        )

    async def leave(self, request: Request) -> Response:
        learner = self._learner(request)
        await self._commits.run(lambda: self._register.release(learner))
        return _done()

    def _learner(self, request: Request) -> int:
        if learner := self._register.owner_of(_token_of(request)):
            return learner
        raise HTTPException(401, "This class does not know you. Run its join line again.")


class BoardRoutes:
    def __init__(
        self, register: Register, commits: GroupCommit, board: Board, join_line: str
    ) -> None:
        self._register = register
        self._commits = commits
        self._board = board
        self._joining = {"join_line": join_line, "code": register.code}

    async def page(self, request: Request) -> Response:
        _require(request, self._register.instructor_key)
        return HTMLResponse((_PAGES / "board.html").read_bytes())

    async def state(self, request: Request) -> Response:
        _require(request, self._register.instructor_key)
        return JSONResponse(self._board.for_instructor() | self._joining)

    async def exercises(self, request: Request) -> Response:
        _require(request, self._register.instructor_key)
        return JSONResponse(self._board.choices())

    async def message(self, request: Request) -> Response:
        text = one_line(text_in(await self._order(request), "text"), protocol.LONGEST_NOTE)
        if not is_visible(text):
            raise HTTPException(400, "The message is empty.")
        await self._commits.run(lambda: self._register.announce(message=text))
        return _done()

    async def point(self, request: Request) -> Response:
        exercise = text_in(await self._order(request), "exercise")
        if exercise not in dict(self._board.choices()):
            raise HTTPException(400, "The course has no such exercise.")
        await self._commits.run(lambda: self._register.announce(exercise=exercise))
        return _done()

    async def clear_hand(self, request: Request) -> Response:
        learner = int(number_in(await self._order(request), "learner"))
        await self._commits.run(lambda: self._register.clear_hand(learner))
        return _done()

    # The whole room can read the projector's address bar, so it has a key of its own.
    async def projector_page(self, request: Request) -> Response:
        _require(request, self._register.projector_key)
        return HTMLResponse((_PAGES / "projector.html").read_bytes())

    async def projector_state(self, request: Request) -> Response:
        _require(request, self._register.projector_key)
        return JSONResponse(self._board.for_projector() | self._joining)

    async def _order(self, request: Request) -> Any:
        _require(request, self._register.instructor_key)
        return await read_json(request)


def _require(request: Request, key: str) -> None:
    if not is_same_secret(request.path_params["key"], key):
        raise HTTPException(403, "This link is not right. Use the one that `class serve` printed.")


def _token_of(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def _done() -> Response:
    return JSONResponse({"done": True})


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, Malformed):
        return JSONResponse({"error": f"The class refused this: {error}."}, 400)
    cause = f"The class server cannot use its database: {error}."
    print(f"error: {cause} Learners keep their reports until it can.", file=sys.stderr)
    return JSONResponse({"error": cause}, 503)

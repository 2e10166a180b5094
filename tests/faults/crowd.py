"""Clients that play match after match on any node, and send each request until it is answered."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from threading import Event
from uuid import uuid4

import httpx

from tests.service import wait_for

PATIENCE = 120
PAUSE = 0.1
# Matches that are still open at the end are resigned after this many commands.
ENOUGH_COMMANDS = 30
SENT_TWICE = 0.1
TOO_LATE = {"prompt_closed", "not_playing"}
RESIGN = {"resign": True}


@dataclass(frozen=True)
class Table:
    """With `walks_away`, its person falls silent after one command."""

    game: str
    people: int
    bots: int = 0
    mode: str | None = None
    clock: int = 60
    walks_away: bool = False

    def terms(self):
        return {
            "game": self.game,
            "seats": self.people + self.bots,
            "bots": ["random"] * self.bots,
            "options": {"mode": self.mode} if self.mode else {},
            "clock": self.clock,
            "auto_start": True,
        }


TABLES = (
    Table("card-soccer", 2),
    Table("speedball-go", 2, mode="energy"),
    Table("sports-fan", 2),
    Table("card-soccer", 1, bots=1),
    Table("speedball-go", 2, bots=1),
    Table("sports-fan", 1, bots=1),
    Table("card-soccer", 1, bots=1, clock=2, walks_away=True),
    Table("speedball-go", 1, bots=1, clock=2, walks_away=True),
    Table("sports-fan", 1, bots=1, clock=2, walks_away=True),
)


@dataclass(frozen=True)
class Receipt:
    """A command that was answered with 200."""

    match: str
    seat: int
    body: dict
    accepted: int


class Crowd:
    """It plays for as long as the `with` block lasts, and then brings its matches to an end."""

    def __init__(self, nodes, seed, tables):
        self.nodes = nodes
        self.matches = {}
        self.receipts = []
        self.failures = []
        self.wrong_replies = []
        self._tables = list(islice(cycle(TABLES), tables))
        self._chance = Random(seed)
        self._closing, self._abandoned = Event(), Event()
        self._threads = ThreadPoolExecutor(tables)
        self._playing = []
        self._http = httpx.Client(timeout=PATIENCE, trust_env=False)

    def __enter__(self):
        people = [self.guest() for _ in range(4)]
        for table in self._tables:
            chance = Random(self._chance.random())
            self._playing.append(self._threads.submit(self._keep_playing, table, people, chance))
        return self

    def __exit__(self, error, *_):
        self._closing.set()
        try:
            if error is None:
                self.wait_for(lambda: all(table.done() for table in self._playing))
        finally:
            self._abandoned.set()
            self._threads.shutdown()

    def close(self):
        self._http.close()

    def wait_for(self, condition):
        """A client's failure is raised here at once."""

        def holds():
            held = condition()
            for table in self._playing:
                if table.done():
                    table.result()
            return held

        return wait_for(holds, PATIENCE)

    def guest(self):
        return self.ok(None, "POST", "/auth/guest", {}).json()["token"]

    def once(self, node, token, method, path, body=None, key=None):
        """The reply, or None if there was none."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Idempotency-Key": key} if key else {}
        try:
            url = f"{node.url}/api/v1{path}"
            reply = self._http.request(method, url, json=body, headers=headers)
        except httpx.TransportError:
            return None
        if reply.is_server_error and (
            reply.status_code != 503 or "retry-after" not in reply.headers
        ):
            self.wrong_replies.append(f"{method} {path} got {reply.status_code}: {reply.text}")
        return reply

    def insist(self, *request):
        give_up = time.monotonic() + PATIENCE
        while True:
            reply = self.once(self._chance.choice(self.nodes), *request)
            if reply is not None and not reply.is_server_error and reply.status_code != 429:
                return reply
            self.failures.append(None if reply is None else reply.status_code)
            assert time.monotonic() < give_up, f"{request[1:]} still gets {reply}."
            assert not self._abandoned.is_set()
            time.sleep(PAUSE)

    def ok(self, *request):
        reply = self.insist(*request)
        assert reply.is_success, f"{request[1:]} got {reply.text}"
        return reply

    def start(self, table, tokens):
        match = self.ok(tokens[0], "POST", "/matches", table.terms(), uuid4().hex).json()["id"]
        self.matches[match] = table
        for token in tokens[1:]:
            self.ok(token, "POST", f"/matches/{match}/join", {}, uuid4().hex)
        return match

    def command(self, token, match, seat, body):
        """The match after it, or None if it came too late."""
        reply = self.insist(token, "POST", f"/matches/{match}/commands", body)
        if reply.status_code == 409 and reply.json()["code"] in TOO_LATE:
            return None
        assert reply.is_success, f"{body} in {match} got {reply.text}"
        state = reply.json()
        self.receipts.append(Receipt(match, seat, body, state["accepted"]))
        return state

    def _keep_playing(self, table, people, chance):
        while not self._closing.is_set():
            tokens = chance.sample(people, table.people)
            self._play(table, self.start(table, tokens), tokens, chance)

    def _play(self, table, match, tokens, chance):
        seat, sent, state = 0, 0, None
        while not self._abandoned.wait(PAUSE):
            state = state or self.ok(tokens[seat], "GET", f"/matches/{match}").json()
            if state["status"] != "playing":
                return
            if table.walks_away and sent:
                state = None
                self._abandoned.wait(5 * PAUSE)
            elif state["prompt"]:
                leaving = self._closing.is_set() and sent >= ENOUGH_COMMANDS
                body = RESIGN if leaving else _any_answer(state["prompt"], chance)
                for _ in range(2 if chance.random() < SENT_TWICE else 1):
                    state = self.command(tokens[seat], match, seat, body)
                sent += 1
            else:
                seat = next((one for one in state["waiting_on"] if one < table.people), seat)
                state = None


def _any_answer(prompt, chance):
    picks = {}
    for choice in prompt["choices"]:
        ids = [option["id"] for option in choice["options"]]
        count = chance.randint(choice["min"], min(choice["max"], len(ids)))
        picks[choice["name"]] = chance.sample(ids, count)
    return {"prompt": prompt["id"], "answer": picks}

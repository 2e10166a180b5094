"""Plays a bot through openapi-python-client: play.py SERVER GAME (docs/generated-clients.md)"""

import sys
from typing import TypeVar

from scorebook_client import AuthenticatedClient, Client
from scorebook_client.api.accounts import create_guest
from scorebook_client.api.games import list_cards
from scorebook_client.api.lobby import create_match, start_match
from scorebook_client.api.play import list_events, send_command
from scorebook_client.models import Command, CommandAnswer, NewMatch, Problem

T = TypeVar("T")


def must(answer: T | Problem | None) -> T:
    if answer is None or isinstance(answer, Problem):
        raise RuntimeError(answer)
    return answer


server, game = sys.argv[1:]
token = must(create_guest.sync(client=Client(server))).token
client = AuthenticatedClient(server, token)

cards = must(list_cards.sync(game, client=client, limit=10))
keys = [card.to_dict()["key"] for card in cards.results]
while cards.cursor:
    cards = must(list_cards.sync(game, client=client, limit=10, cursor=cards.cursor))
    keys += [card.to_dict()["key"] for card in cards.results]
print("Cards:", *keys)

refusal = create_match.sync(client=client, body=NewMatch(game, clock=0))
if isinstance(refusal, Problem) and refusal.errors:
    print("Refused:", refusal.code, refusal.errors[0].pointer)

# With a key, a request whose answer was lost is safe to send again.
terms = NewMatch(game, bots=["random"])
match = must(create_match.sync(client=client, body=terms, idempotency_key="first match"))
again = must(create_match.sync(client=client, body=terms, idempotency_key="first match"))
print("Created:", match.id, again.id)

match, after = must(start_match.sync(match.id, client=client)), 0
while not match.result or after < match.seq:
    if prompt := match.prompt:
        picks = {c.name: [option.id for option in c.options[: c.max_]] for c in prompt.choices}
        command = Command(prompt.id, CommandAnswer.from_dict(picks))
        must(send_command.sync(match.id, client=client, body=command))
    page = must(list_events.sync(match.id, client=client, after=after, wait=30))
    for entry in page.results:
        for event in entry.events:
            print(f"{type(event).__name__}: {event.to_dict()['text']}")
        after = entry.seq
    match = page.match
print("Result:", match.result.reason, *(seat.score for seat in match.result.standings))

"""Seats a bot in a match: python3 examples/seat_bot.py SERVER MATCH_ID MODULE:FUNCTION"""

import json
import pkgutil
import random
import secrets
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

server, match_id, name = sys.argv[1:]
sys.path.insert(0, "")
bot, rng, headers = pkgutil.resolve_name(name), random.Random(), {}


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            return json.load(urlopen(Request(f"{server}/api/v1{path}", data, headers), timeout=40))
        except HTTPError as error:
            problem = json.load(error)
            if problem["code"] == "prompt_closed":  # Time ran out, and the default was played.
                return None
            if error.code not in (429, 503):
                sys.exit(problem["detail"])
            time.sleep(int(error.headers["Retry-After"]))
        except OSError as error:
            print(f"Trying again: {error}", file=sys.stderr)
            time.sleep(1)


headers["Authorization"] = "Bearer " + call("/auth/guest", {"name": name[:40]})["token"]
url = f"/matches/{match_id}"
match = call(f"{url}/join", {"entropy": secrets.token_hex()})
while match["status"] not in ("finished", "cancelled"):
    if prompt := match["prompt"]:
        answer = bot(match["view"], prompt, rng)
        call(f"{url}/commands", {"prompt": prompt["id"], "answer": answer})
    match = call(f"{url}/events?after={match['seq']}&wait=30")["match"]
print(json.dumps(match["result"]))

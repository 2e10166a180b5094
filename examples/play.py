"""Plays a match at random: python3 examples/play.py [SERVER] [MATCH AS JSON]"""

import json
import random
import sys
import time
from urllib.request import Request, urlopen

server = sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000"
terms = json.loads(sys.argv[2]) if sys.argv[2:] else {"game": "card-soccer", "bots": ["random"]}
headers = {"Content-Type": "application/json"}


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    return json.load(urlopen(Request(f"{server}/api/v1{path}", data, headers)))


headers["Authorization"] = "Bearer " + call("/auth/guest", {})["token"]
url = "/matches/" + call("/matches", terms)["id"]
match, seen = call(f"{url}/start", {"entropy": str(random.random())}), 0
while not match["result"]:
    if prompt := match["prompt"]:
        answer = {}
        for choice in prompt["choices"]:
            ids = [option["id"] for option in choice["options"]]
            count = random.randint(choice["min"], choice["max"])
            answer[choice["name"]] = random.sample(ids, count)
        call(f"{url}/commands", {"prompt": prompt["id"], "answer": answer})
    page = call(f"{url}/events?after={seen}&wait=30")
    for entry in page["results"]:
        print(*(event["text"] for event in entry["events"]))
    match, seen = page["match"], page["match"]["seq"]

while not call("/me/ledger")["results"]:
    time.sleep(0.1)
place = match["result"]["standings"][match["you"]]["place"]
print(f"{match['result']['reason']}: place {place}, {call('/me')['exp']} EXP")

"""The archive's files. Add to them freely; never change or remove one.

`matches/` has replays as the service gave them, gzipped. `cards/` has cards that a match may have
pinned: the starter cards, and copies of them pushed to each limit of their type.
"""

import gzip
from pathlib import Path

HERE = Path(__file__).parent

MATCHES = sorted(path.name.removesuffix(".json.gz") for path in HERE.glob("matches/*.json.gz"))


def stored(name, folder="matches"):
    return gzip.decompress((HERE / folder / f"{name}.json.gz").read_bytes())

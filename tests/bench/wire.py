"""An HTTP client that does next to nothing, since it shares its cores with the server."""

import asyncio
import re

import msgspec

IN_FLIGHT = 16
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


def request(method, path, token=None, body=None):
    content = b"" if body is None else msgspec.json.encode(body)
    lines = [f"{method} /api/v1{path} HTTP/1.1", "Host: localhost"]
    if token:
        lines.append(f"Authorization: Bearer {token}")
    if method == "POST":
        lines += ["Content-Type: application/json", f"Content-Length: {len(content)}"]
    return "\r\n".join([*lines, "", ""]).encode() + content


class Link:
    """One connection, kept alive. Any answer but a success raises."""

    def __init__(self, reader, writer):
        self._reader, self._writer = reader, writer

    @classmethod
    async def to(cls, port):
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def send(self, raw):
        """The answer's body. That of a stream is left for `chunk` to read."""
        self._writer.write(raw)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        body = await self._reader.readexactly(int(length[1])) if length else b""
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{raw.splitlines()[0]} got {head.splitlines()[0]}: {body[:300]}")
        return body

    async def call(self, *parts):
        return msgspec.json.decode(await self.send(request(*parts)))

    async def chunk(self):
        size = int(await self._reader.readline(), 16)
        return (await self._reader.readexactly(size + 2))[:-2]

    def close(self):
        self._writer.close()


async def in_flight(lane, count=IN_FLIGHT):
    async with asyncio.TaskGroup() as lanes:
        for _ in range(count):
            lanes.create_task(lane())


async def each(port, items, work):
    """`work(link, item)` for every item, several at a time. The results are in the items' order."""
    todo, results = enumerate(items), {}

    async def lane():
        link = await Link.to(port)
        try:
            for index, item in todo:
                results[index] = await work(link, item)
        finally:
            link.close()

    await in_flight(lane)
    return [results[index] for index in sorted(results)]

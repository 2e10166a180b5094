"""Installs one conda-forge package: `python -m config.launcher.fetch SPEC PREFIX`."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def fetch(spec: str, prefix: Path) -> None:
    # Rattler's own cache is under HOME, which may not be writable.
    downloads = prefix / ".downloads"
    downloads.mkdir(parents=True)
    records = await solve(
        ["conda-forge"],
        [spec],
        gateway=Gateway(cache_dir=downloads / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
    shutil.rmtree(downloads)


if __name__ == "__main__":
    status = 0
    try:
        asyncio.run(fetch(sys.argv[1], Path(sys.argv[2])))
    except Exception as error:  # Rattler's exceptions share no narrower base.
        print(error, file=sys.stderr, flush=True)
        status = 1
    # Rattler's native threads may still be running, so skip the interpreter's teardown.
    os._exit(status)

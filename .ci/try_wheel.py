"""Runs the built wheel outside the checkout, as on a machine with no Postgres or Redis."""

import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import psycopg

from config.launcher.programs import FETCHED_POSTGRES
from tests.service import Service

CHECKOUT = Path(__file__).resolve().parents[1]
PAGES = ("/readyz", "/api/v1/docs", "/admin/login/", "/static/admin/css/base.css")


def install_wheel(place):
    def run(*command):
        subprocess.run(command, check=True, cwd=place)

    run(sys.executable, "-m", "build", "--quiet", "--outdir", "dist", CHECKOUT)
    run(sys.executable, "-m", "venv", "venv")
    (wheel,) = place.glob("dist/*.whl")
    run("venv/bin/pip", "install", "--quiet", "--constraint", CHECKOUT / "constraints.txt", wheel)
    return place / "venv/bin/scorebook"


def main():
    with tempfile.TemporaryDirectory() as name:
        place = Path(name).resolve()
        place.chmod(0o755)
        scorebook = install_wheel(place)
        cache = place / "cache"
        env = {"SCOREBOOK_PROGRAMS": "fetched", "SCOREBOOK_CACHE": str(cache), "PYTHONPATH": ""}
        with Service(place / "data", env, command=[scorebook]) as service:
            for page in PAGES:
                httpx.get(service.url + page, trust_env=False).raise_for_status()
            with psycopg.connect(service.database_url) as database:
                query = "SELECT setting FROM pg_config WHERE name = 'BINDIR'"
                (programs,) = database.execute(query).fetchone()
            assert Path(programs) == cache / f"postgresql-{FETCHED_POSTGRES}/bin", programs
            assert service.stop() == 0, service.output
    print("The wheel serves, on a Postgres and a Redis that it fetched.")


if __name__ == "__main__":
    main()

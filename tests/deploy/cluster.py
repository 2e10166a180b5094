"""Runs the manifests' containers as processes. Only addresses, paths and secrets are our own."""

import os
import secrets
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx

from tests.deploy.files import CONFIG_MAP, CONTAINERS, IMAGE_ENVIRONMENT
from tests.service import free_port

THROUGH_THE_PROXY = {"Host": "scorebook.example", "X-Forwarded-Proto": "https"}


class Cluster:
    def __init__(self, folder, database_url):
        self.folder, self.port, self.processes = folder, free_port(), {}
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {
            **IMAGE_ENVIRONMENT,
            **CONFIG_MAP,
            "PATH": f"{Path(sys.executable).parent}:{os.defpath}",
            "TMPDIR": str(folder),
            "SCOREBOOK_DATA": str(folder / "data"),
            "DATABASE_URL": database_url,
            "REDIS_URL": os.environ["REDIS_URL"] + "?db=9",
            "SECRET_KEY": secrets.token_hex(32),
            "SCOREBOOK_METRICS_TOKEN": secrets.token_hex(16),
        }

    def local(self, name, command):
        own = {"0.0.0.0": "127.0.0.1", "8000": str(self.port), "/tmp/ready": f"{name}.ready"}
        return [own.get(word, word) for word in command]

    def run(self, command, name="", **env):
        return subprocess.run(
            self.local(name, command),
            env=self.env | env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def start(self, name):
        with (self.folder / f"{name}.log").open("wb") as log:
            self.processes[name] = subprocess.Popen(
                self.local(name, CONTAINERS[name]["command"]),
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def passes(self, name, probe):
        assert self.processes[name].poll() is None, self.log(name)
        if "exec" in probe:
            return self.run(probe["exec"]["command"], name).returncode == 0
        headers = {header["name"]: header["value"] for header in probe["httpGet"]["httpHeaders"]}
        with suppress(httpx.TransportError):
            return self.get(probe["httpGet"]["path"], headers).status_code == 200
        return False

    def get(self, path, headers=None):
        return httpx.get(
            self.url + path, headers=headers, trust_env=False, verify=False, timeout=60
        )

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def kill(self):
        for process in self.processes.values():
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()

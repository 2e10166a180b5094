"""Reads the commands and the environment out of the files in deploy/."""

import re
from pathlib import Path

import yaml

DEPLOY = Path(__file__).parents[2] / "deploy"
DOCKERFILE = (DEPLOY / "Dockerfile").read_text().replace("\\\n", " ")
COMPOSE = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
OBJECTS = [
    found
    for name in yaml.safe_load((DEPLOY / "kubernetes/kustomization.yaml").read_text())["resources"]
    for found in yaml.safe_load_all((DEPLOY / "kubernetes" / name).read_text())
]
PODS = {
    found["metadata"]["name"].removeprefix("scorebook-"): found["spec"]["template"]["spec"]
    for found in OBJECTS
    if found["kind"] in ("Deployment", "Job")
}
CONTAINERS = {name: pod["containers"][0] for name, pod in PODS.items()}
IMAGE_ENVIRONMENT = dict(re.findall(r"(\w+)=(\S+)", re.search(r"^ENV .*", DOCKERFILE, re.M)[0]))
[CONFIG_MAP] = [found["data"] for found in OBJECTS if found["kind"] == "ConfigMap"]


def compose_environment(service, **given):
    def fill(match):
        return given[match[1]] if match[2] == "?" else given.get(match[1], match[3])

    variables = COMPOSE[service]["environment"].items()
    return {name: re.sub(r"\$\{(\w+):([?-])(.*?)\}", fill, text) for name, text in variables}

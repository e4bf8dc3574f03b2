"""The Docker files, as far as they can be checked with no Docker engine."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from app.settings import Settings

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def compose_config(**environment):
    for command in (["docker", "compose"], ["docker-compose"]):
        version = [*command, "version"]
        if shutil.which(command[0]) and not subprocess.run(version, capture_output=True).returncode:
            break
    else:
        pytest.skip("needs Docker Compose")
    return subprocess.run(
        [*command, "--env-file", os.devnull, "config"],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )


def test_compose_accepts_the_file_only_with_a_password():
    refused = compose_config(POSTGRES_PASSWORD="")
    assert refused.returncode
    assert "POSTGRES_PASSWORD" in refused.stderr
    accepted = compose_config(POSTGRES_PASSWORD="p@ss/word")
    assert accepted.returncode == 0, accepted.stderr
    services = yaml.safe_load(accepted.stdout)["services"]
    assert services["worker"]["environment"]["PGPASSWORD"] == "p@ss/word"


def test_each_service_has_a_health_check_and_only_the_api_has_a_port():
    assert {name for name in SERVICES if "healthcheck" in SERVICES[name]} == set(SERVICES)
    assert [name for name in SERVICES if "ports" in SERVICES[name]] == ["api"]


def test_the_image_is_not_root_and_keeps_its_data_in_volumes():
    assert re.findall(r"^USER (.+)", DOCKERFILE, re.MULTILINE) == ["sightscreen"]
    volumes = json.loads(re.search(r"^VOLUME (.+)", DOCKERFILE, re.MULTILINE)[1])
    assert re.findall(r"SIGHTSCREEN_\w+=(\S+)", DOCKERFILE) == volumes
    assert [mount.partition(":")[2] for mount in SERVICES["api"]["volumes"]] == volumes


def test_compose_sets_only_real_settings():
    names = {name for name in SERVICES["api"]["environment"] if name.startswith("SIGHTSCREEN_")}
    assert names <= {f"SIGHTSCREEN_{name.upper()}" for name in Settings.model_fields}

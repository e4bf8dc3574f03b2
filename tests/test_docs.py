"""The manual names every command, option and setting, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
import typer

from app.cli.main import cli
from app.settings import Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def commands(command, words=("sightscreen",)):
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, (*words, name))
    if not hasattr(command, "commands"):
        yield " ".join(words), command


COMMANDS = dict(commands(typer.main.get_command(cli)))


def options_of(command):
    return {name for param in command.params for name in (*param.opts, *param.secondary_opts)}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_its_options_are_documented(name):
    assert name in MANUAL
    options = (o for o in options_of(COMMANDS[name]) if o.startswith("--") and "--no-" not in o)
    assert [option for option in options if not re.search(rf"{option}\b", MANUAL)] == []


def test_every_setting_is_documented():
    source = "\n".join(path.read_text(encoding="utf-8") for path in ROOT.glob("app/**/*.py"))
    names = {f"SIGHTSCREEN_{name.upper()}" for name in Settings.model_fields}
    names |= set(re.findall(r"\"(SIGHTSCREEN_[A-Z_]+)\"", source))
    assert sorted(name for name in names if not re.search(rf"{name}\b", MANUAL)) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_use_real_commands_and_options(page):
    text = page.read_text(encoding="utf-8").replace("\\\n", "")
    for line in re.findall(r"^(?:\$ |\.venv/bin/)?(sightscreen [^|#\n]*)", text, re.MULTILINE):
        named = [name for name in COMMANDS if f"{line} ".startswith(f"{name} ")]
        assert named, line
        assert set(re.findall(r" (--[\w-]+)", line)) <= options_of(COMMANDS[named[0]]), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]

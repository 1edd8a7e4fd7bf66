"""Installed outside the checkout, with only the dependencies that it declares."""

import os
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from tests.support.process import ProcessHub
from tests.support.relay import NamedClient

ROOT = Path(__file__).parents[2]
SOURCES = ("gamehub", "twisted", "etc", "pyproject.toml", "hatch_build.py", "README.md")
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
ENVIRONMENT.pop("PYTHONPATH", None)


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def repository_of_the_tree(folder):
    """The tree as it stands, whether or not it is a checkout or all is committed."""
    folder.mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    run("git", "init", cwd=folder)
    commit_everything(folder)
    return folder


def commit_everything(folder):
    settings = ("user.name=test", "user.email=test@example.com", "commit.gpgsign=false")
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    for words in (["add", "."], ["commit", "--no-verify", "--message=Everything"]):
        run(*git, *words, cwd=folder)
    return run(*git, "rev-parse", "HEAD", cwd=folder)


def try_out(programs, folder):
    """Bots need their worker, and the page its files, so both are asked for."""
    twistd = (programs / "twistd", "--nodaemon", "--pidfile=", "gamehub")
    for command in (twistd, (programs / "gamehub", "serve")):
        (place := folder / command[0].name).mkdir(parents=True)
        hub = ProcessHub(place, command=command, env=ENVIRONMENT)
        try:
            ada = NamedClient.enter(hub, "ada")
            for line in ("/play chess", "/bot easy", "e2e4"):
                ada.command(line)
            ada.expect(lambda line: len(line) == 4 and line[1] in "78")
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(f"http://127.0.0.1:{hub.ports['web']}/") as page:
                assert b"<html" in page.read()
        finally:
            hub.finish()
        assert "[error]" not in hub.log.read_text()
    unit = run(programs / "gamehub", "etc", "gamehub.service", cwd=folder)
    assert unit == (ROOT / "etc" / "gamehub.service").read_text()


@pytest.mark.timeout(400)
def test_it_runs_from_a_wheel_and_from_a_git_url(tmp_path):
    source, venv = repository_of_the_tree(tmp_path / "source"), tmp_path / "venv"
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source, cwd=tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = (sys.executable, "-m", "pip", "--python", venv / "bin" / "python")

    run(*pip, "install", "--no-compile", wheel)
    try_out(venv / "bin", tmp_path / "from-wheel")

    # The dependencies stay, since fetching them again would show nothing new.
    run(*pip, "uninstall", "--yes", "gamehub")
    assert not list(venv.glob("**/gamehub*.py"))
    run(*pip, "install", "--no-compile", f"git+{source.as_uri()}")

    # Installing again upgrades, though nobody has raised the version.
    (source / "etc" / "news").write_text("upgraded")
    commit = commit_everything(source)
    run(*pip, "install", "--no-compile", f"git+{source.as_uri()}")
    assert run(venv / "bin" / "gamehub", "etc", "news", cwd=tmp_path) == "upgraded"
    assert commit[:12] in run(venv / "bin" / "gamehub", "--version", cwd=tmp_path)
    shutil.rmtree(source)
    try_out(venv / "bin", tmp_path / "from-git")

import gzip
import re
from importlib.resources import files
from pathlib import Path
from urllib.parse import urljoin

import pytest

from gamehub.doors.web.http.page import page_routes

SOURCE = Path(str(files("gamehub.doors.web") / "static"))


@pytest.fixture
def static(http):
    return "/" + re.search(r"static/\w+/", http.request("/").read().decode())[0]


def test_the_page_reaches_every_module_and_nothing_elsewhere(http, static):
    seen, due = set(), ["/index.html"]
    while due:
        if (path := due.pop()) not in seen:
            seen.add(path)
            response = http.request(path)
            assert response.status == 200, path
            links = re.findall(r'(?:href=|src=|from |import\()"([^"]+)"', response.read().decode())
            due += [urljoin(path, link) for link in links]
    modules = {f"{static}{path.relative_to(SOURCE)}" for path in SOURCE.rglob("*.js")}
    assert seen == {"/index.html", f"{static}icon.svg", f"{static}css/page.css", *modules}


def test_one_stylesheet_has_all_the_others_in_order(http, static):
    sheet = http.request(f"{static}css/page.css").read().decode()
    names = re.findall(r'@import "(.+)"', (SOURCE / "css/page.css").read_text())
    assert sorted([*names, "page.css"]) == sorted(path.name for path in SOURCE.rglob("*.css"))
    places = [sheet.index((SOURCE / "css" / name).read_text()) for name in names]
    assert places == sorted(places)
    assert "@import" not in sheet


def test_only_a_versioned_address_is_cached_for_good(http, static):
    assert "immutable" in http.request(f"{static}js/main.js").getheader("Cache-Control")
    for path in ("/", "/index.html", "/icon.svg", "/rules/chess.json"):
        assert http.request(path).getheader("Cache-Control") == "no-cache"


def test_another_version_is_not_served(http):
    response = http.request("/static/000000000000/js/main.js")
    assert (response.status, response.getheader("Cache-Control")) == (404, None)


@pytest.mark.parametrize("changed", ["index.html", "css/base.css", "js/main.js"])
def test_a_change_to_any_file_moves_them_all(tmp_path, changed):
    for name in ("index.html", "icon.svg", "css/base.css", "css/page.css", "js/main.js"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text('@import "base.css";' if name == "css/page.css" else "old")
    before = page_routes(tmp_path).keys()
    assert page_routes(tmp_path).keys() == before
    (tmp_path / changed).write_text("new")
    assert page_routes(tmp_path).keys() & before == {"/", "/index.html", "/icon.svg"}


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip, deflate, br", "gzip"),
        ("br;q=1.0, GZIP ; q=0.05", "gzip"),
        ("gzip;q=0", None),
        ("gzip;q=0.000, identity", None),
        ("br", None),
        ("", None),
    ],
)
def test_a_file_is_compressed_for_those_who_accept_it(http, accepted, encoding):
    plain = http.request("/").read()
    response = http.request("/", Accept_Encoding=accepted)
    assert response.getheader("Content-Encoding") == encoding
    assert response.getheader("Vary") == "Accept-Encoding"
    assert (gzip.decompress(response.read()) if encoding else response.read()) == plain

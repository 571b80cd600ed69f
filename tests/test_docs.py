"""The docs' files are written, and their code and commands run, page by page and in order."""

import io
import re
import sys
from pathlib import Path

import pytest

from examples.pig import Pig
from playertwo.opponent.dial_file import find_dial, read_dial
from playertwo.opponent.game_info import info_of
from tests.commands import playertwo

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"(?:<!-- (\w+):? ?(\S*) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_s_code_and_commands_work(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    for action, name, language, text in BLOCK.findall(page.read_text("utf-8")):
        assert action or language in ("console", "sh"), f"unmarked block: {text}"
        if action in ("file", "append"):
            Path(name).parent.mkdir(exist_ok=True)
            with Path(name).open("a", encoding="utf-8") as file:
                file.write("\n" + text)
            for module in [
                m for m in sys.modules if re.fullmatch(rf"{Path(name).stem}(_\w{{8}})?", m)
            ]:
                del sys.modules[module]
            if name == "dial.toml":
                read_dial(Path(name), find_dial(info_of(Pig())))
        elif action == "run":
            exec(compile(text, page.name, "exec"), {"__name__": "docs"})
        elif language == "console":
            for line in text.splitlines():
                assert playertwo(line.partition("#")[0].removeprefix("playertwo ")).out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_s_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_pages_are_short_and_their_code_needs_only_the_installed_package():
    for page in PAGES:
        text = page.read_text("utf-8")
        assert text.count("\n") <= 300, page
        assert not re.search(r"^(from|import) (tests|examples|benchmarks)\b", text, re.M), page


def test_each_headline_figure_is_on_the_page_that_it_links_to():
    index = (ROOT / "docs/benchmarks.md").read_text("utf-8").partition("## The pages")[0]
    rows = re.findall(r"^\| \[.*?\]\(([^)#]*).*?\|(.*)", index, re.MULTILINE)
    assert rows
    for path, figures in rows:
        printed = set(NUMBER.findall((ROOT / "docs" / path).read_text("utf-8")))
        assert set(NUMBER.findall(figures)) <= printed, figures

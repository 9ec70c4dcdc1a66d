"""Imports point only up the list of packages in docs/architecture.md."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src" / "lexlink"
# Reading an edition as a bilingual dictionary means attaching its translations.
ALLOWED = {("inputs", "attaching.bilingual")}
# A dictionary can look up its headwords, and be a table.
ALLOWED |= {("lexicon", "text.headwords"), ("lexicon", "formats.tables.writer")}


def listed():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    rows = page.partition("## Packages")[2].partition("\n## ")[0]
    cells = re.findall(r"^\| (`[^|]*) \|", rows, re.M)
    return [name for cell in cells for name in re.findall(r"`(\w+)/?`", cell)]


def named_in(path):
    """The modules of lexlink that a file imports, or names as `lexlink.module:Class`."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module == "lexlink":
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from re.findall(r"^lexlink\.(.+)", node.module)
        elif isinstance(node, ast.Import):
            yield from (name for alias in node.names for name in re.findall(r"^lexlink\.(.+)", alias.name))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from re.findall(r"^lexlink\.([\w.]+):\w+$", node.value)


def modules():
    """Each file, after the name that it stands under in the list."""
    for path in SOURCE.rglob("*.py"):
        name = path.relative_to(SOURCE).parts[0].removesuffix(".py")
        if not name.startswith("__"):
            yield name, path


def test_the_list_has_every_package():
    assert sorted(listed()) == sorted({name for name, _ in modules()})


def test_imports_point_up_the_list():
    place = {name: n for n, name in enumerate(listed())}
    downward = {
        (name, module)
        for name, path in modules()
        for module in named_in(path)
        if place[module.partition(".")[0]] > place[name]
    }
    assert downward == ALLOWED

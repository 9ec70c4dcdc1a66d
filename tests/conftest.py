import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from lexlink.cli import lexlink
from lexlink.errors import LexlinkError

ROOT = Path(__file__).parents[1]

# Tests run side by side, where threads of their own would only compete.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, which is not part of the repository."""
    folder = Path(os.environ.get("LEXLINK_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def default_encoder():
    from lexlink.embeddings import encoder

    try:
        return encoder.load(encoder.DEFAULT)
    except LexlinkError:
        pytest.skip("the default encoder cannot be downloaded")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    firefox = os.environ.get("LEXLINK_TEST_FIREFOX")  # its path, to use it instead
    if not (chromium or firefox):
        pytest.skip("no chromium on PATH, so pages are not tested")
    with sync_playwright() as playwright:
        if firefox:
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        else:
            yield playwright.chromium.launch(
                executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
            )


@pytest.fixture
def cli():
    """Run a command in this process. The result has `exit_code`, `stdout` and `stderr`."""
    return lambda *arguments: CliRunner().invoke(lexlink, [str(a) for a in arguments], catch_exceptions=False)


@pytest.fixture
def edition(tmp_path):
    """Write records as JSON Lines. A sense may be its definition, and a translation its gloss."""

    def write(*records, name="edition.jsonl"):
        lines = [
            {
                "word": "bank",
                "lang_code": "en",
                "pos": "noun",
                **record,
                "senses": [{"glosses": [s]} if isinstance(s, str) else s for s in record["senses"]],
                "translations": [
                    {"lang_code": "de", "word": "x", **({"sense": t} if isinstance(t, str) else t)}
                    for t in record.get("translations", ())
                ],
            }
            for record in records
        ]
        (tmp_path / name).write_text("".join(json.dumps(line) + "\n" for line in lines))
        return tmp_path / name

    return write


@pytest.fixture
def bank():
    return [
        "An institution where people deposit and borrow money.",
        "The sloping land along the edge of a river.",
        "A row of similar machines or switches.",
    ]

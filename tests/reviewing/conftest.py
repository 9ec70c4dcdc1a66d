import os
import re
import subprocess
import sys

import pytest

from lexlink.engine.labelling import Verdict
from lexlink.reviewing.desk import Desk, Step
from lexlink.reviewing.queue import Filter
from lexlink.reviewing.sources import refresh

LEFT = """id,lemma,pos,definition
1,bank,noun,land beside a river
2,bank,noun,a business that keeps money
3,bank,noun,a mass of cloud
4,bat,noun,a flying mammal
5,bat,noun,a club for games
6,light,adjective,of little weight
"""
RIGHT = """id,lemma,pos,indicator,translations
a,bank,noun,of a river,orilla
b,bank,noun,for money,banco
c,bat,noun,in games,bate
d,bat,noun,animal,murciélago
e,light,adjective,not heavy,ligero
"""


@pytest.fixture
def inputs(tmp_path):
    """Two dictionaries, on which the method `position` is right except for "bat"."""
    paths = [tmp_path / "left.csv", tmp_path / "right.csv"]
    for path, text in zip(paths, (LEFT, RIGHT), strict=True):
        path.write_text(text, "utf-8")
    return paths


@pytest.fixture
def project(tmp_path):
    return tmp_path / "work.lexlink"


@pytest.fixture
def reopen(project):
    return lambda *inputs, **options: Desk(project, refresh(project, inputs, **options), "ana")


@pytest.fixture
def desk(reopen, inputs):
    return reopen(*inputs, method="position")


@pytest.fixture
def sheet_of():
    return lambda desk, lemma: desk.sheet(desk.listing(Filter(text=lemma, state=""), 1)[0][0]["id"])


@pytest.fixture
def decide(sheet_of):
    def decide(desk, lemma, *verdicts, **step):
        sheet = sheet_of(desk, lemma)
        return desk.decide(sheet.id, Step(sheet.version, [Verdict(*v) for v in verdicts], **step))

    return decide


@pytest.fixture
def start_server(project):
    """Run `lexlink review` on the project. The process has an `address`."""
    processes = []
    home = dict.fromkeys(["XDG_CONFIG_HOME", "APPDATA"], str(project.parent))  # for the reviewer's name
    if sys.platform == "darwin":
        home["HOME"] = str(project.parent)

    def start(*arguments, port=0):
        command = [
            sys.executable,
            "-m",
            "lexlink",
            "review",
            project,
            *arguments,
            "--jobs",
            1,
            "--port",
            port,
        ]
        process = subprocess.Popen(
            list(map(str, command)), stderr=subprocess.PIPE, text=True, env=os.environ | home
        )
        processes.append(process)
        said = ""
        while not (found := re.search(r"http://\S+", said)):
            line = process.stderr.readline()
            assert line, said
            said += line
        process.address = found[0]
        return process

    yield start
    for process in processes:
        process.kill()
        process.wait()
        process.stderr.close()

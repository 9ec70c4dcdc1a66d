"""The command, the guard, and a server that dies."""

import json
import mimetypes
import os
import signal
import socket
import sqlite3
import threading
import time
from contextlib import suppress
from itertools import count

import httpx
import pytest
from fastapi.testclient import TestClient

import lexlink
from lexlink.reviewing import sources
from lexlink.reviewing.web import serve
from lexlink.reviewing.web.app import create_app


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.fixture
def client(desk):
    return TestClient(create_app(desk, "secret"), base_url="http://127.0.0.1:8765", headers=bearing("secret"))


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example:8765"},
        {"Host": "localhost.other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:8766"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Authorization": ""},
        bearing("guess"),
    ],
)
def test_other_sites_host_names_and_tokens_are_refused(client, desk, sheet_of, headers):
    sheet = sheet_of(desk, "bat")
    step = {"version": sheet.version, "finish": True}
    assert client.get("/api/queue", headers=headers).status_code == 403
    assert client.post(f"/api/lexemes/{sheet.id}/steps", json=step, headers=headers).status_code == 403
    assert desk.progress()["checked"] == 0


def test_mistaken_requests_change_nothing(client, desk, sheet_of):
    sheet = sheet_of(desk, "bat")
    path, step = f"/api/lexemes/{sheet.id}/steps", {"version": sheet.version, "finish": True}
    assert (
        client.post(path, content=json.dumps(step), headers={"Content-Type": "text/plain"}).status_code == 403
    )
    for verdict in ([9, 0, True], [-1, 0, True], [0, 0, True, "odd"]):
        assert client.post(path, json=step | {"verdicts": [verdict]}).status_code == 400
    assert client.get("/api/queue?order=1").status_code == 400
    assert client.get("/api/export?format=odd").status_code == 400
    assert "nothing to learn" in client.post("/api/rescore", json={}).json()["error"]
    assert sheet_of(desk, "bat").history == []


def test_it_listens_on_loopback_and_names_a_busy_port(cli, project, inputs):
    with serve.listen(0) as listener:
        host, port = listener.getsockname()
        result = cli("review", project, *inputs, "--port", port)
    assert (host, listener.family, result.exit_code) == ("127.0.0.1", socket.AF_INET, 1)
    assert "--port" in result.stderr


def test_review_in_python_takes_dictionaries(project, inputs, reopen):
    addresses = []

    def interrupt(address):
        addresses.append(address)
        raise KeyboardInterrupt

    lexlink.review(project, *map(lexlink.read, inputs), port=0, method="position", ready=interrupt)
    assert addresses[0].startswith("http://127.0.0.1:")
    assert len(reopen().links()) == 5


def test_export_needs_no_extra(cli, desk, decide, project, monkeypatch, tmp_path):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    assert "`review` extra" in cli("review", project).stderr
    decide(desk, "bat", (0, 1, True), finish=True)
    assert [line[:9] for line in cli("review", project, "--checked").stdout.splitlines()[1:]] == ["4,d,exact"]
    assert "4 links written" in cli("review", project, "-o", tmp_path / "links.ttl").stderr
    assert "exactMatch" in (tmp_path / "links.ttl").read_text("utf-8")


@pytest.mark.parametrize("options", [["--threshold", 1], ["--method", "first"]])
def test_the_options_of_an_export_hold_for_it_alone(cli, project, inputs, options):
    def export(*arguments):
        return cli("review", project, *arguments, "--output-format", "csv", "--jobs", 1).stdout

    assert len(export(*inputs, "--threshold", 1).splitlines()) == 1
    usual, before = export(), project.read_bytes()
    assert len(usual.splitlines()) > 1
    assert usual != export(*options) != ""
    inputs[0].unlink()
    assert usual != export(*options) != ""
    assert project.read_bytes() == before


def test_mistakes_on_the_command_line_lose_nothing(cli, desk, project, inputs, tmp_path):
    before = [path.read_bytes() for path in (project, *inputs)]
    for arguments, cause in [
        (inputs, "name the project first"),
        ([tmp_path / "new"], "no such project"),
        ([tmp_path / "new", inputs[0], tmp_path / "absent.csv", "--method", "first"], "absent.csv"),
        ([project, inputs[0]], "two dictionaries"),
        ([project, "-o", project, "--output-format", "csv"], "never written over"),
        ([project, "-o", inputs[1]], "never written over"),
    ]:
        result = cli("review", *arguments, "--checked")
        assert result.exit_code and cause in result.stderr.splitlines()[-1]
    assert [path.read_bytes() for path in (project, *inputs)] == before
    assert not (tmp_path / "new").exists()


def test_reopening_reads_only_what_changed(desk, reopen, inputs, project, cli, monkeypatch, tmp_path):
    assert len(reopen(method="first").links()) == 5
    monkeypatch.setattr(sources, "read_all", None)
    assert reopen().method.name == reopen(*inputs, method="first").method.name == "first"
    (moved := tmp_path / "moved").mkdir()
    for path in (project, *inputs):
        path.rename(moved / path.name)
    assert "is not there" not in cli("review", moved / project.name, "--checked").stderr
    (moved / "left.csv").unlink()
    assert "left.csv is not there" in cli("review", moved / project.name, "--checked").stderr


@pytest.mark.skipif(os.name != "posix", reason="needs SIGSTOP")
def test_a_server_killed_while_writing_loses_no_confirmed_decision(desk, start_server, project, sheet_of):
    server, sheet, confirmed = start_server(), sheet_of(desk, "light"), []

    def keep_deciding():
        version, (address, token) = sheet.version, server.address.split("?token=")
        client = httpx.Client(trust_env=False, timeout=60, headers=bearing(token))
        with client, suppress(httpx.TransportError):
            for n in count():
                step = {"version": version, "verdicts": [[0, 0, n % 2 == 0]], "comment": str(n)}
                version = client.post(f"{address}api/lexemes/{sheet.id}/steps", json=step).json()["version"]
                confirmed.append((str(n), [(0, 0, n % 2 == 0, None)]))

    def in_a_write():
        server.send_signal(signal.SIGSTOP)
        os.waitpid(server.pid, os.WUNTRACED)
        # SQLite's journal is there exactly while a transaction is writing.
        return os.path.exists(f"{project}-journal") or server.send_signal(signal.SIGCONT)

    (writer := threading.Thread(target=keep_deciding)).start()
    while len(confirmed) < 10 or not in_a_write():
        assert writer.is_alive()
        time.sleep(0.003)
    server.kill()
    writer.join()

    history = sheet_of(desk, "light").history[::-1]
    assert [(step["comment"], step["verdicts"]) for step in history] == confirmed
    db = sqlite3.connect(project)
    assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    db.close()


def test_scripts_are_served_as_scripts_whatever_the_registry_says(desk):
    mimetypes.add_type("text/plain", ".js")
    client = TestClient(create_app(desk, "secret"), base_url="http://127.0.0.1:8765")
    assert client.get("/review.js").headers["content-type"].startswith("text/javascript")

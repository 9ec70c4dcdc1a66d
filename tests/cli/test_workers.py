"""Whole processes: workers, a real Dask cluster on loopback, and runs that are cut short."""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor

import psutil
import pytest

from lexlink.cli.processes import Processes
from lexlink.errors import InputError
from lexlink.files import read_text

LEXLINK = [sys.executable, "-m", "lexlink"]


@pytest.fixture(scope="module")
def table(tmp_path_factory, examples):
    """Linked with itself, it fills about ten batches."""
    texts = [line.split(",")[3] for line in (examples / "english.csv").read_text().splitlines()[1:]]
    path = tmp_path_factory.mktemp("large") / "table.csv"
    rows = (f"w{x}x,{texts[(x + n) % len(texts)]} {x}" for x in range(2_000) for n in range(10))
    path.write_text("\n".join(["lemma,definition", *rows]))
    return path


@pytest.fixture(scope="module")
def alone(table):
    return subprocess.run(
        [*LEXLINK, "link", table, table, "--jobs", "1"], capture_output=True, check=True
    ).stdout


def start(table, folder, *options, **settings):
    command = [*LEXLINK, "link", table, table, "-o", folder / "links.csv", *options]
    return psutil.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True, **settings)


def until(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_workers_change_nothing(table, alone, tmp_path):
    assert start(table, tmp_path, "--jobs", "2").wait() == 0
    assert (tmp_path / "links.csv").read_bytes() == alone


@pytest.mark.parametrize(
    ("stop", "line"),
    [
        (lambda run, workers: os.killpg(run.pid, signal.SIGINT), "interrupted"),
        (lambda run, workers: run.terminate(), "interrupted"),
        (lambda run, workers: workers[0].kill(), "a worker was killed"),
        (lambda run, workers: run.kill(), None),
    ],
    ids=["ctrl-c", "terminated", "worker killed", "killed"],
)
def test_a_run_cut_short_leaves_nothing_behind(table, tmp_path, stop, line):
    run = start(table, tmp_path, "--jobs", "2")
    until(lambda: any(worker.cpu_times().user > 0.2 for worker in run.children()))
    stop(run, workers := run.children())
    said = run.communicate(timeout=60)[1].splitlines()
    assert line is None or (run.returncode == 1 and len(said) == 1 and line in said[0])
    until(lambda: not any(map(alive, workers)))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("forked", [True, False])
def test_processes_pass_on_results_errors_and_deaths(forked, tmp_path, monkeypatch):
    monkeypatch.setattr("lexlink.cli.processes._FORKED", forked)
    with Processes(2) as processes:
        assert list(processes.map(abs, range(-9, 0))) == list(range(9, 0, -1))
        with pytest.raises(InputError, match="absent"):
            processes.submit(read_text, tmp_path / "absent").result()
        unfinished = processes.submit(time.sleep, 600)
        with pytest.raises(BrokenExecutor):
            processes.submit(os._exit, 1).result()
    assert unfinished.done()


def test_a_full_disk_keeps_the_earlier_output(examples, tmp_path):
    (earlier := tmp_path / "links.csv").write_text("earlier")
    run = start(
        examples / "english.csv",
        tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )
    said = run.communicate()[1].splitlines()
    assert run.returncode == 1 and len(said) == 1 and "cannot be written" in said[0]
    assert list(tmp_path.iterdir()) == [earlier] and earlier.read_text() == "earlier"


def test_a_cluster_gives_the_local_result_though_a_worker_is_killed(table, alone, examples, tmp_path):
    def dask(role, *options):
        command = [sys.executable, "-m", "dask", role, *options, "--host", "127.0.0.1", "--no-dashboard"]
        local = ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", contact]
        return psutil.Popen([*command, *local], stderr=subprocess.DEVNULL, cwd=tmp_path)

    from distributed import Client

    contact = tmp_path / "scheduler.json"
    nodes = [dask("scheduler", "--port", "0")]
    nodes += [dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        address = json.loads(until(lambda: contact.exists() and contact.read_text()))["address"]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
            pids = client.run(os.getpid)
            run = start(table, tmp_path, "--cluster", address)
            busy = until(lambda: [worker for worker, tasks in client.processing().items() if tasks])
            os.kill(pids[busy[0]], signal.SIGKILL)
        assert run.wait(120) == 0
        assert (tmp_path / "links.csv").read_bytes() == alone
        attach = [*LEXLINK, "attach", examples / "edition.jsonl"]
        there, here = (
            subprocess.run([*attach, *o], capture_output=True) for o in (["--cluster", address], [])
        )
        assert there.returncode == 0 and there.stdout == here.stdout
    finally:
        for node in nodes:
            if alive(node):
                node.kill()
            node.wait()

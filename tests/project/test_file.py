import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from lexlink.errors import InputError
from lexlink.project import load_decisions, schema
from lexlink.project.file import create, keep_settings, transaction

RELEASED = Path(__file__).parents[1] / "reviewing" / "format-1.lexlink"


@pytest.fixture
def released(tmp_path):
    return shutil.copy(RELEASED, tmp_path / "work.lexlink")


@pytest.fixture
def later_format(monkeypatch):
    """As if a later release had added a table."""
    steps = [*schema.STEPS, lambda db: db.execute("CREATE TABLE notes (text)")]
    monkeypatch.setattr(schema, "STEPS", steps)
    return steps


def stored(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def test_reading_an_earlier_format_leaves_the_file_alone(released, later_format):
    released.chmod(0o444)
    with transaction(released) as db:
        assert not db.execute("SELECT * FROM notes").fetchall()
    assert list(load_decisions(released))
    assert released.read_bytes() == RELEASED.read_bytes()


def test_the_first_write_migrates_to_the_tables_of_a_new_project(released, later_format, tmp_path):
    decisions = list(load_decisions(released))
    with transaction(released, write=True) as db:
        keep_settings(db, anything=1)
    assert stored(released, "PRAGMA user_version") == [(len(later_format),)]
    assert list(load_decisions(released)) == decisions
    create(tmp_path / "new.lexlink")
    tables = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert stored(released, tables) == stored(tmp_path / "new.lexlink", tables)


def test_a_migration_that_fails_changes_nothing(released, later_format):
    later_format.append(lambda db: db.execute("INSERT INTO nowhere VALUES (1)"))
    with pytest.raises(InputError), transaction(released, write=True):
        pass
    assert released.read_bytes() == RELEASED.read_bytes()


def test_a_migration_that_is_killed_changes_nothing(released):
    program = """if True:
        import os, sys
        from lexlink.project import file, schema

        def step(db):
            db.execute("PRAGMA cache_size = 1")  # so that the changes reach the file
            db.execute("DELETE FROM decisions")
            db.execute("CREATE TABLE notes AS SELECT zeroblob(1000000)")
            os._exit(9)

        schema.STEPS.append(step)
        with file.transaction(sys.argv[1], write=True):
            pass
    """
    assert subprocess.run([sys.executable, "-c", program, released]).returncode == 9
    assert released.read_bytes() != RELEASED.read_bytes()
    assert list(load_decisions(released)) == list(load_decisions(RELEASED))
    assert released.read_bytes() == RELEASED.read_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE dismissals",
        "DELETE FROM senses",
        "UPDATE decisions SET relation = 'exacz'",
        "UPDATE settings SET value = '{' WHERE name = 'recipe'",
        "UPDATE settings SET value = '[]' WHERE name = 'recipe'",
        "UPDATE lexemes SET senses = x'00'",
        "UPDATE lexemes SET probability = x'00000000'",
        "PRAGMA user_version = 0",
    ],
)
def test_a_project_that_makes_no_sense_is_called_damaged(released, cli, damage):
    with closing(sqlite3.connect(released, isolation_level=None)) as db:
        db.execute(damage)
    done = cli("review", released, "--checked")
    assert done.exit_code == 1
    assert done.stderr.endswith(f"lexlink: {released}: this project is damaged; go back to a copy of it\n")


def test_no_damage_gives_a_traceback(released, cli, examples):
    whole, chance = RELEASED.read_bytes(), random.Random(0)
    filled = [place for place, byte in enumerate(whole) if byte]
    versions = [whole[:size] for size in (80, 5000, len(whole) - 4096)]
    versions += [whole[:start] + bytes(4096) + whole[start + 4096 :] for start in range(0, len(whole), 4096)]
    for place in chance.sample(filled, 60):
        versions.append(whole[:place] + bytes([chance.randrange(256)]) + whole[place + 1 :])
    pair = [examples / "english.csv", examples / "english-french.csv", "--method", "position", "--jobs", 1]
    for damaged in versions:
        released.write_bytes(damaged)
        for command in (
            ["review", released, "--checked", "--jobs", 1],
            ["link", *pair, "--decisions", released],
        ):
            done = cli(*command)
            assert done.exit_code == 0 or done.stderr.splitlines()[-1].startswith("lexlink: ")

"""The order in which lexemes are offered, and how far the checking has come."""

import sqlite3
from collections.abc import Collection, Sequence
from math import sqrt
from typing import Any, Literal, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lexlink.engine.grid import Flags, Grid
from lexlink.engine.labelling import UNKNOWN, from_decisions
from lexlink.lexicon import Lexeme
from lexlink.opinions.advised import Opinions
from lexlink.project import lexemes as stored
from lexlink.project.decisions import DecisionIndex, find_lapsed
from lexlink.project.file import setting
from lexlink.project.lexemes import Proposal
from lexlink.project.log import lapsed
from lexlink.project.opinions import scored_opinions
from lexlink.reviewing import search
from lexlink.reviewing.changes import newcomers

STRATA = 5
SMALLEST_SAMPLE = 10  # lexemes

# A lexeme is `gone` once it has left the inputs and a reviewer has seen that.
_STATES = {
    "": "state != 'gone'",
    "open": "state NOT IN ('checked', 'gone')",
    **{state: f"state = '{state}'" for state in ("changed", "unchecked", "started", "checked")},
    "disputed": "disputed",
    "commented": "(lemma, pos) IN (SELECT lemma, pos FROM steps WHERE comment != '' AND undone_at IS NULL)",
}
_CONFIDENCES = {
    "low": "proposed AND confidence < 0.7",
    "middle": "proposed AND confidence >= 0.7 AND confidence < 0.9",
    "high": "proposed AND confidence >= 0.9",
    "none": "NOT proposed",
}
_ORDERS = {
    "errors": "state = 'changed' DESC, disputed > 0 DESC, errors DESC",
    "sample": "draw IS NULL, draw",
    "lemma": "folded",
}


class Filter(Struct, frozen=True):
    text: str = ""
    pos: str = ""
    state: Literal["", "open", "changed", "unchecked", "started", "checked", "commented", "disputed"] = "open"
    confidence: Literal["", "low", "middle", "high", "none"] = ""
    order: Literal["errors", "sample", "lemma"] = "errors"


class Standing(NamedTuple):
    """A lexeme's place in the queue."""

    state: str
    errors: float  # expected among the undecided pairs: false links and missed ones
    confidence: float  # of the least sure link proposed
    proposed: int  # links that the method gives on its own
    confirmed: int  # of these, accepted
    waiting: int  # of these, undecided
    disputed: int  # undecided pairs on which a language model and the offline score disagree


class Estimate(NamedTuple):
    precision: float
    low: float
    high: float


def standings(
    db: sqlite3.Connection,
    grid: Grid,
    proposal: Proposal,
    decisions: DecisionIndex | None,
    opinions: Opinions | None = None,
) -> list[Standing]:
    def total(values: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(grid.lexeme, values, len(grid.lexemes))

    def count(flags: Flags) -> list[int]:
        return list(total(flags).astype(int).tolist())

    linked = from_decisions(grid, decisions).linked
    undecided = linked == UNKNOWN
    proposed, probability = proposal.proposed, proposal.probability
    # A method that gives no probabilities is not to be believed when it is sure.
    chance = probability if setting(db, "calibrated") else probability.clip(0.1, 0.9)
    errors = total(np.where(proposed, 1 - chance, chance) * undecided)
    confidence = np.ones(len(grid.lexemes))
    np.minimum.at(confidence, grid.lexeme[proposed], probability[proposed])
    state = np.select([total(undecided) == 0, total(~undecided) == 0], ["checked", "unchecked"], "started")
    disputed = np.zeros(len(grid), bool)
    if opinions:
        disputed[opinions.ballot(grid).disputed] = True
    columns = {
        "state": state.tolist(),
        "errors": errors.tolist(),
        "confidence": confidence.round(4).tolist(),
        "proposed": count(proposed),
        "confirmed": count(proposed & (linked == 1)),
        "waiting": count(proposed & undecided),
        "disputed": count(disputed & undecided),
    }
    return list(map(Standing, *[columns[name] for name in Standing._fields]))


def fill(db: sqlite3.Connection, lexemes: Sequence[Lexeme], proposal: Proposal) -> None:
    """Put these lexemes in the place of the project's, and lay its decisions over them."""
    decisions = DecisionIndex(db)
    lapses, gone = find_lapsed(db, decisions, lexemes)
    everything = [*lexemes, *gone]
    ids = stored.identify(everything)
    stored.store(db, everything, proposal)
    db.execute("DELETE FROM lapsed")
    db.executemany("INSERT INTO lapsed VALUES (?, ?, ?)", [(ids[x], d.left, d.right) for x, d in lapses])

    grid = Grid(lexemes)
    risk = np.array([standing.errors for standing in standings(db, grid, proposal, None)])
    strata = np.searchsorted(np.quantile(risk, np.arange(1, STRATA) / STRATA), risk).tolist()
    learned = setting(db, "learned_until") or 0
    rows = []
    for x, standing in enumerate(standings(db, grid, proposal, decisions, scored_opinions(db))):
        # What the model was taught says nothing of how well it does.
        taught = any(placed.decision.step <= learned for placed in decisions.placed(lexemes[x]))
        standing = _unless_grown(db, lexemes[x], decisions, standing)
        rows.append((ids[x] if standing.proposed and not taught else None, strata[x], *standing))
    rows += [(None, 0, *Standing("gone", 0, 1, 0, 0, 0, 0))] * len(gone)
    db.execute("DELETE FROM queue")
    db.executemany(
        f"INSERT INTO queue VALUES ({', '.join('?' * 14)})",
        [(x, ids[x], e.lemma, e.pos, stored.folded(e.lemma), *rows[x]) for x, e in enumerate(everything)],
    )
    _mark_changed(db, {ids[x] for x, _ in lapses})


def update(db: sqlite3.Connection, lexeme_id: int) -> None:
    """Bring a lexeme's place up to date with its decisions."""
    lexemes, proposal = stored.load(db, lexeme_id)
    db.execute("UPDATE queue SET state = 'gone' WHERE id = ?", [lexeme_id])
    if lexemes[0].left:
        decisions, opinions = DecisionIndex(db, lexemes[0]), scored_opinions(db, lexemes[0])
        [standing] = standings(db, Grid(lexemes), proposal, decisions, opinions)
        standing = _unless_grown(db, lexemes[0], decisions, standing)
        columns = ", ".join(f"{name} = ?" for name in Standing._fields)
        db.execute(f"UPDATE queue SET {columns} WHERE id = ?", [*standing, lexeme_id])
    _mark_changed(db, [lexeme_id])


def _unless_grown(
    db: sqlite3.Connection, lexeme: Lexeme, decisions: DecisionIndex, standing: Standing
) -> Standing:
    """A checked lexeme that has gained a sense counts as changed."""
    grown = standing.state == "started" and newcomers(db, lexeme, decisions)
    return standing._replace(state="changed") if grown else standing


def _mark_changed(db: sqlite3.Connection, ids: Collection[int]) -> None:
    db.executemany("UPDATE queue SET state = 'changed' WHERE id = ?", [[x] for x in ids if lapsed(db, x)])


def listing(db: sqlite3.Connection, wanted: Filter, limit: int) -> tuple[list[dict[str, Any]], int]:
    """The first lexemes that pass the filter, and how many do. A search puts the closest matches first."""
    values = search.terms(wanted.text) | {"pos": wanted.pos, "limit": limit}
    searching = bool(values["text"])
    conditions = [
        "instr(text, :text)" if searching else "",
        wanted.pos and "pos = :pos",
        _STATES[wanted.state],
        _CONFIDENCES.get(wanted.confidence),
        "draw IS NOT NULL" if wanted.order == "sample" and not searching else "",
    ]
    tables = "queue JOIN texts USING (position)" if searching else "queue"
    passing = f"FROM {tables} WHERE {' AND '.join(filter(None, conditions))}"
    order = f"{search.NEARNESS}, {_ORDERS[wanted.order]}" if searching else _ORDERS[wanted.order]
    query = (
        f"SELECT id, lemma, pos, state, errors, disputed {passing} ORDER BY {order}, position LIMIT :limit"
    )
    rows = [_described(db, row, wanted.text.strip()) for row in db.execute(query, values).fetchall()]
    if len(rows) < limit:
        return rows, len(rows)
    return rows, db.execute(f"SELECT count(*) {passing}", values).fetchone()[0]


def _described(db: sqlite3.Connection, row: sqlite3.Row, typed: str) -> dict[str, Any]:
    """A row with its number among homographs, and a note of what matched or of what sets it apart."""
    homograph, note = homograph_number(stored.homographs(db, row["lemma"], row["pos"]), row["id"]), ""
    if typed or homograph:
        [lexeme], _ = stored.load(db, row["id"])
        note = search.matched(lexeme, typed) if typed else ""
        if homograph and lexeme.left and not note:
            note = lexeme.left[0].text
    return dict(row) | {"homograph": homograph, "note": note}


def homograph_number(homographs: list[int], lexeme_id: int) -> int | None:
    return homographs.index(lexeme_id) + 1 if len(homographs) > 1 else None


def progress(db: sqlite3.Connection) -> dict[str, Any]:
    """`drawn` lexemes can join the sample, and it grows no further until the one that is `due` is checked."""
    query = """SELECT count(*) AS lexemes, sum(state = 'checked') AS checked,
        sum(state = 'changed') AS changed, sum(waiting) AS waiting, count(draw) AS drawn
        FROM queue WHERE state != 'gone'"""
    due = db.execute("SELECT id, lemma, min(draw) FROM queue WHERE draw AND waiting").fetchone()
    sampled, precision = estimate(db)
    return dict(db.execute(query).fetchone()) | {
        "sampled": sampled,
        "needed": SMALLEST_SAMPLE,
        "due": due["id"] and {"id": due["id"], "lemma": due["lemma"]},
        "estimate": precision and precision._asdict(),
    }


def estimate(db: sqlite3.Connection) -> tuple[int, Estimate | None]:
    """The sample's size, and the precision of the undecided links with its 95% interval.

    The sample is the lexemes in the order of their draw, as far as all are checked, so nobody picks it. The
    queue takes the worst lexemes out of the rest, so each stratum of risk counts by what is left of it.
    """
    query = "SELECT stratum, 1.0 * sum(waiting) / sum(proposed) FROM queue WHERE draw GROUP BY stratum"
    left_over = dict(db.execute(query).fetchall())
    sample = db.execute(
        "SELECT * FROM queue WHERE draw < (SELECT min(draw) FROM queue WHERE waiting)"
    ).fetchall()
    links = [left_over[row["stratum"]] * row["proposed"] for row in sample]
    if len(sample) < SMALLEST_SAMPLE or not any(links):
        return len(sample), None
    share = sum(left_over[row["stratum"]] * row["confirmed"] for row in sample) / sum(links)
    # Wilson's interval. A lexeme's links err together, so the size is Kish's, of whole lexemes.
    spread = 1.96**2 * sum(weight**2 for weight in links) / sum(links) ** 2
    middle = (share + spread / 2) / (1 + spread)
    margin = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return len(sample), Estimate(share, middle - margin, middle + margin)

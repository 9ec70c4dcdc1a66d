"""The order of the queue, its filters, and the estimate of precision."""

import numpy as np
import pytest

from lexlink.engine.labelling import Verdict
from lexlink.lexicon import Lexeme, Sense
from lexlink.project import log
from lexlink.project.file import create, keep_settings, transaction
from lexlink.project.lexemes import Proposal
from lexlink.reviewing import queue


@pytest.fixture
def db(project):
    create(project)
    with transaction(project, write=True) as db:
        keep_settings(db, calibrated=True)
        yield db


def lexeme(lemma, text="", pos="noun"):
    return Lexeme(lemma, pos, [Sense(lemma=lemma, definition=text)], [Sense(lemma=lemma, indicator="x")])


def fill(db, lexemes, probabilities):
    chance = np.array(probabilities)
    queue.fill(db, lexemes, Proposal(chance, np.zeros(len(chance)), chance >= 0.5))


def lemmas(db, **wanted):
    return [row["lemma"] for row in queue.listing(db, queue.Filter(**wanted), 1000)[0]]


def test_order_search_and_filters(db):
    lexemes = [lexeme("bar", "a small Café"), lexeme("cafe"), lexeme("dip", "100%", "verb"), lexeme("ebb")]
    log.record(db, lexemes[3], [Verdict(0, 0, True)], reviewer="ana", comment="sure")
    fill(db, lexemes, [0.6, 0.99, 0.3, 0.5])
    assert lemmas(db) == ["bar", "dip", "cafe"]
    assert lemmas(db, order="lemma", state="") == ["bar", "cafe", "dip", "ebb"]
    assert lemmas(db, text=" CAFÉ") == ["cafe", "bar"]
    assert lemmas(db, text="%") == lemmas(db, pos="verb") == lemmas(db, confidence="none") == ["dip"]
    assert [lemmas(db, confidence=band) for band in ("low", "middle", "high")] == [["bar"], [], ["cafe"]]
    assert lemmas(db, state="checked") == lemmas(db, state="commented") == ["ebb"]
    assert queue.listing(db, queue.Filter(), 2)[1] == 3


def test_the_estimate_is_of_the_unchecked_rest(db):
    # The doubtful third of the links is all wrong, and the rest all right.
    lexemes = {f"w{n}": lexeme(f"w{n}") for n in range(300)}
    chance = {lemma: 0.55 + n / 1000 + 0.1 * (n >= 100) for n, lemma in enumerate(lexemes)}

    def check(names):
        for name in names:
            log.record(db, lexemes[name], [Verdict(0, 0, chance[name] > 0.7)], reviewer="ana")
        fill(db, list(lexemes.values()), list(chance.values()))
        return queue.estimate(db)[1]

    assert check([]) is None
    whole = check(lemmas(db, order="sample")[:80])
    assert whole.low < 2 / 3 < whole.high < whole.low + 0.25
    assert check([name for name in lemmas(db) if int(name[1:]) < 120]).precision == pytest.approx(1)
    keep_settings(db, learned_until=10_000)
    assert check([]) is None

"""What a box takes from the other entries of its page, and from the rest of its edition."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import lexlink
from lexlink.attaching import parts
from lexlink.attaching.attach import lexemes
from lexlink.engine.labelling import Verdict
from lexlink.formats.wiktionary import wiktextract
from lexlink.text.boxes import Use

TILT = "To tilt an aircraft sideways in a turn."


def copied(language):
    words = [
        {"word": "dog", "lang_code": "en"},
        {"word": "hound", "lang_code": "en", "sense": "animal doméstico"},
    ]
    page = {"word": "can", "lang_code": language, "translations": words}
    return [
        page | {"senses": ["Perro, animal doméstico que ladra.", "Gatillo de un arma."]},
        page | {"pos": "verb", "senses": ["Cantar en voz baja."]},
    ]


def test_copies_are_judged_once_for_the_page(edition):
    path = edition(*copied("es"))
    assert [(row.pos, row.sense) for row in lexlink.attach(path)] == [("noun", 0)] * 2 + [("verb", None)] * 2
    assert lexlink.audit(path) == []


def test_like_translations_are_no_copies_where_editors_write_each(edition):
    assert list(lexlink.attach(edition(*copied("pt"))))[2].evidence == "only-sense"


def test_a_decision_outranks_the_page(edition):
    class Decided:
        def on(self, lexeme):
            return [Verdict(0, 0, True)] if lexeme.pos == "verb" else []

    row = list(lexlink.attach(edition(*copied("es")), decisions=Decided()))[2]
    assert (row.sense, row.evidence) == (0, "review")


def test_audit_names_the_entry_where_a_box_belongs(edition, bank):
    noun = {"senses": bank, "translations": ["edge of a river", "to tilt an aircraft"]}
    [finding] = lexlink.audit(edition(noun, {"pos": "verb", "senses": ["To deposit money.", TILT]}))
    assert (finding.problem, finding.suggested, finding.definition) == ("no-fitting-sense", "2", TILT)
    assert (finding.suggested_pos, finding.suggested_line) == ("verb", 2)


def test_a_neighbour_that_fits_far_better_takes_confidence_away(edition):
    noun = {"senses": ["A sloping surface.", "A fund."], "translations": ["sideways tilt of an aircraft"]}
    [alone] = lexlink.attach(edition(noun), threshold=0.01)[:1]
    [beside] = lexlink.attach(edition(noun, {"pos": "verb", "senses": [TILT, "To save."]}), threshold=0.01)[
        :1
    ]
    assert beside.confidence < alone.confidence / 2


def test_a_neighbour_in_rdf_may_stand_anywhere(tmp_path):
    entries = [("n", "bank", "A fund of money."), ("o", "oak", "A tree."), ("v", "bank", TILT)]
    (tmp_path / "in.ttl").write_text(
        "@prefix : <http://example.org/> . @prefix d: <http://kaiko.getalp.org/dbnary#> .\n"
        "@prefix l: <http://www.lemon-model.net/lemon#> .\n"
        ':t d:isTranslationOf :n ; d:gloss "to tilt an aircraft" ; d:writtenForm "kippen" .\n'
        + "".join(
            f':{id} l:canonicalForm [ l:writtenRep "{word}"@en ] ; l:sense :{id}1 .\n'
            f':{id}1 l:definition "{text}" .\n'
            for id, word, text in entries
        )
    )
    assert [finding.definition for finding in lexlink.audit(tmp_path / "in.ttl")] == [TILT]


@pytest.fixture
def synonyms(edition, bank):
    """The word "zzq" is nothing to the vectors, and has a gloss under another headword."""
    shore = {"word": "shore", "senses": ["Land beside a river or lake.", "A prop."]}
    shore["translations"] = [{"word": "zzq", "sense": "land at the edge of a river"}]
    return [{"senses": bank, "translations": [{"word": "zzq"}]}, *copied("es"), shore]


def test_a_word_takes_its_meaning_from_the_rest_of_the_edition(edition, synonyms):
    assert next(lexemes(edition(*synonyms))).right[0].uses == (Use("shore", "land at the edge of a river"),)
    assert lexlink.attach(edition(*synonyms))[0].sense == 1
    assert lexlink.attach(edition(synonyms[0]))[0].sense == 0


@pytest.mark.parametrize("size", [100, 700])
def test_batches_and_workers_part_no_page(edition, synonyms, monkeypatch, size):
    monkeypatch.setattr(parts, "PAGE", 3)
    path = edition(*synonyms, *copied("es") * 4)
    path.write_text(path.read_text().replace("\n", "\n\n{\n", 2))
    whole = lexlink.attach(path, skip_broken=True)
    rows = list(whole)
    monkeypatch.setattr(wiktextract, "BATCH_BYTES", size)
    with ThreadPoolExecutor(2) as executor:
        in_parts = lexlink.attach(path, skip_broken=True, executor=executor)
        assert (list(in_parts), in_parts.summary) == (rows, whole.summary)
    assert whole.summary.notes == {"broken records skipped": 2}

import csv
import io
import json

import pytest

import lexlink
from lexlink import Dictionary, Entry, InputError, Sense, Translation
from lexlink.engine.labelling import Verdict
from lexlink.pivoting.evaluate_dictionary import inverse_consultation
from lexlink.pivoting.paths import FAN
from lexlink.references import Reference

RIGHT = {
    *(("Bank", "banque"), ("Ufer", "rive"), ("Ufer", "berge"), ("Fledermaus", "chauve-souris")),
    *(("Schläger", "batte"), ("Kran", "grue"), ("Kranich", "grue"), ("hell", "clair"), ("leicht", "léger")),
    *(("Maus", "souris"), ("Frühling", "printemps"), ("Frühjahr", "printemps"), ("Quelle", "source")),
    ("Feder", "ressort"),
}


@pytest.fixture(scope="module")
def inputs(examples):
    return [examples / f"english{name}.csv" for name in ("-german", "-french", "")]


def pairs(derived):
    return {(pair.source, pair.target) for pair in derived}


def word_list(words, language="", target=""):
    """A dictionary without senses, from each headword's translations."""
    entries = [
        Entry(lemma, "noun", language, [Sense(lemma, lemma, "noun", language, translations=translations)])
        for lemma, texts in words.items()
        for translations in [tuple(Translation(text, target) for text in texts)]
    ]
    return Dictionary(entries, language)


@pytest.mark.parametrize("via", [True, False])
def test_words_meet_only_through_their_own_sense(inputs, via):
    assert pairs(lexlink.pivot(*inputs[:2], via=inputs[2] if via else None)) == RIGHT


def test_a_river_bank_is_no_money_bank_even_when_nothing_else_is_on_offer(inputs, tmp_path):
    (tmp_path / "a.csv").write_text("lemma,pos,indicator,translations\nbank,n,side of a river,Ufer\n")
    (tmp_path / "b.csv").write_text("lemma,pos,indicator,translations\nbank,n,business for money,banque\n")
    derived = lexlink.pivot(tmp_path / "a.csv", tmp_path / "b.csv", via=inputs[2])
    assert list(derived) == []
    assert [pair.confidence for pair in derived.above(0)] == [0]


def test_swapping_the_inputs_turns_the_result_round(inputs):
    forth, back = lexlink.pivot(inputs[0], inputs[1]), lexlink.pivot(inputs[1], inputs[0])
    assert {(p.source, p.target): p.confidence for p in forth} == pytest.approx(
        {(p.target, p.source): p.confidence for p in back}, abs=2e-4
    )


@pytest.mark.parametrize("languages", [("en", "de", "fr"), ("", "", "")])
def test_word_lists_may_run_either_way(languages):
    en, de, fr = languages
    german, french = {"dog": ["Hund"], "house": ["Haus"]}, {"dog": ["chien"], "house": ["maison"]}
    for a in (word_list(german, en, de), word_list({x: [e] for e, (x,) in german.items()}, de, en)):
        for b in (word_list(french, en, fr), word_list({y: [e] for e, (y,) in french.items()}, fr, en)):
            assert pairs(lexlink.pivot(a, b)) == {("Hund", "chien"), ("Haus", "maison")}


def test_headwords_that_the_monolingual_lacks(inputs):
    a, b = word_list({"dog": ["Hund"], "mouse": ["Maus"]}), word_list({"dog": ["chien"], "mouse": ["souris"]})
    assert pairs(lexlink.pivot(a, b, via=inputs[2])) == {("Hund", "chien"), ("Maus", "souris")}


@pytest.mark.parametrize(("pos", "candidates"), [("adjective", 2), ("verb", 1)])
def test_a_disagreement_on_the_part_of_speech_is_evidence_and_not_a_wall(pos, candidates):
    a, b = word_list({"dog": ["Hund"], "red": ["rot"]}), word_list({"dog": ["chien"], "red": ["rouge"]})
    b.entries[1].pos = b.entries[1].senses[0].pos = pos
    assert len(lexlink.pivot(a, b).confidence) == candidates


def test_candidates_grow_in_line_with_a_pivot_words_translations():
    a, b = (word_list({"thing": [f"{side}{n}" for n in range(1000)]}) for side in "xy")
    assert len(lexlink.pivot(a, b).confidence) == 2 * 1000 * FAN - FAN**2


def test_thousands_of_words_for_one_pivot_can_be_turned_round():
    a = word_list({f"x{n}": ["thing"] for n in range(1500)}, "de", "en")
    assert len(lexlink.pivot(a, word_list({"thing": ["chose"]}, "en", "fr")).confidence) == 1500


def test_entries_have_the_pivots_senses_and_their_sources(inputs, tmp_path):
    lexlink.pivot(inputs[1], inputs[0], via=inputs[2]).write(tmp_path / "out.tei")
    written = lexlink.read(tmp_path / "out.tei")
    (grue,) = [entry for entry in written.entries if entry.lemma == "grue"]
    assert {sense.definition[:14]: [t.text for t in sense.translations] for sense in grue.senses} == {
        "a tall machine": ["Kran"],
        "a large wading": ["Kranich"],
    }
    assert {sense.additions[0].source_sense[:3] for sense in grue.senses} == {"fr5", "fr6"}
    assert all(path.name in written.licence for path in inputs)


def test_the_table(cli, inputs):
    result = cli("pivot", *inputs[:2], "--via", inputs[2], "--jobs", 1)
    rows = list(csv.reader(io.StringIO(result.stdout)))
    assert rows[0][:7] == ["source", "target", "pos", "confidence", "pivot_lemma", "pivot_id", "definition"]
    assert {row[1]: row[5] for row in rows if row[0] == "Ufer"} == {"rive": "bank.2", "berge": "bank.2"}
    assert "14 translations of 13 headwords" in result.stderr


@pytest.fixture
def crossed(tmp_path):
    """Links that say the opposite of the glosses, with a dictionary that runs the other way."""
    (tmp_path / "a.csv").write_text(
        "id,lemma,indicator,translations\na1,Ufer,river,bank\na2,Kasse,money,bank\n"
    )
    (tmp_path / "b.csv").write_text(
        "id,lemma,indicator,translations\nb1,bank,river,rive\nb2,bank,money,banque\n"
    )
    (tmp_path / "links.csv").write_text("left_id,right_id\na1,b2\na2,b1\n")
    return tmp_path / "a.csv", tmp_path / "b.csv", tmp_path / "links.csv"


def test_saved_links_take_the_place_of_linking(crossed):
    assert pairs(lexlink.pivot(*crossed[:2], links=crossed[2])) == {("Ufer", "banque"), ("Kasse", "rive")}


def test_saved_links_through_the_monolingual(inputs):
    links = [lexlink.link(inputs[2], inputs[0]), lexlink.link(inputs[1], inputs[2])]
    assert pairs(lexlink.pivot(*inputs[:2], via=inputs[2], links=links)) == RIGHT


def test_links_whose_senses_have_changed_are_refused(crossed):
    a, b, links = crossed
    lexlink.link(a, b).write(links)
    b.write_text(b.read_text().replace("river", "slope"))
    with pytest.raises(InputError, match="b1 has changed"):
        lexlink.pivot(a, b, links=links)


def test_a_forbidden_link_yields_nothing(inputs):
    class NoMouse:
        def on(self, lexeme):
            return [Verdict(0, 0, linked=False)] if lexeme.lemma == "mouse" else []

    assert pairs(lexlink.pivot(*inputs[:2], decisions=NoMouse())) == RIGHT - {("Maus", "souris")}


@pytest.mark.parametrize("order", [1, -1])
def test_a_link_rejected_with_the_monolingual_is_final(inputs, order):
    class Rejected:
        """Of the German senses, "animal" is no computer mouse, and "flying mammal" is not the animal."""

        def on(self, lexeme):
            first = lexeme.left[0].indicator, lexeme.right[0].id
            rejected = {("flying mammal", "bat.1"): 0, ("animal", "mouse.1"): 1}
            return [Verdict(0, rejected[first], linked=False)] if first in rejected else []

    derived = lexlink.pivot(*inputs[:2][::order], via=inputs[2], decisions=Rejected())
    assert {pair[::order] for pair in pairs(derived)} == RIGHT - {("Fledermaus", "chauve-souris")}
    under = {((pair.source, pair.target)[::order][0], pair.pivot.id) for pair in derived.above(0)}
    assert not under & {("Fledermaus", "bat.1"), ("Maus", "mouse.2")}


def test_a_monolingual_in_the_wrong_place(cli, inputs):
    result = cli("pivot", inputs[0], inputs[2])
    assert result.exit_code == 1
    assert "english.csv: it has no translations" in result.stderr


def test_a_monolingual_of_another_language(inputs, examples):
    with pytest.raises(InputError, match="not in the language"):
        lexlink.pivot(*inputs[:2], via=examples / "german-french-reference.csv")


def test_scoring_on_paper():
    reference = Reference({("a", "x"), ("b", "y"), ("c", "z")}, wanted={("a", "x"), ("b", "y")})
    given = {("a", "x"): 0.9, ("c", "z"): 0.8, ("a", "y"): 0.7, ("b", "y"): 0.1, ("a", "unknown"): 1.0}
    score = reference.score(given, 0.5)
    assert (score.judged, score.precision, score.recall, score.f1) == pytest.approx((3, 2 / 3, 1 / 2, 4 / 7))
    assert (score.curve[0].precision, score.curve[0].recall) == (3 / 4, 1)


def test_inverse_consultation_on_paper():
    a, b = word_list({"p": ["a"], "q": ["a"], "r": ["a"]}), word_list({"p": ["x", "y"], "q": ["x"]})
    reference = Reference({("a", "x"), ("a", "y")}, ())
    assert inverse_consultation(a, b, reference) == {("a", "x"): 4 / 5, ("a", "y"): 2 / 4}


@pytest.mark.parametrize("name", ["derived.csv", "derived.tei"])
def test_evaluate_dictionary(cli, inputs, examples, tmp_path, name):
    lexlink.pivot(*inputs[:2]).write(tmp_path / name)
    files = tmp_path / name, examples / "german-french-reference.csv", *inputs[:2]
    result = cli("evaluate", "dictionary", *files, "--json", "--plot", tmp_path / "plot.svg")
    scores = json.loads(result.stdout)["scores"]
    assert (scores["derived"]["precision"], scores["derived"]["recall"]) == (1, 14 / 15)
    assert scores["word join"]["precision"] == 14 / 29
    assert "OTIC" in (tmp_path / "plot.svg").read_text()


def test_a_bad_number_in_a_reference_is_placed(inputs, tmp_path):
    (tmp_path / "reference.csv").write_text("source,target,joinable\na,x,1\nb,y,perhaps\n")
    with pytest.raises(InputError, match="line 3: joinable"):
        lexlink.evaluate("dictionary", inputs[0], tmp_path / "reference.csv")


@pytest.mark.parametrize("via", [False, True])
def test_a_lexeme_too_large_to_link_is_named_and_no_surer_for_it(cli, inputs, tmp_path, monkeypatch, via):
    a, b, monolingual = inputs[0], inputs[1], inputs[2] if via else None
    linked = lexlink.pivot(a, b, via=monolingual)
    monkeypatch.setattr("lexlink.pivoting.links.LARGEST", 8)
    limited = lexlink.pivot(a, b, via=monolingual)
    assert "spring" in limited.unlinked and not linked.unlinked
    assert pairs(limited) < pairs(linked) and ("Kran", "grue") in pairs(limited)
    said = cli("pivot", a, b, "--jobs", 1).stderr
    assert "Not linked, having more than 8 sense pairs: spring" in said
    assert ("Feder", "ressort") in pairs(lexlink.pivot(a, b, links=lexlink.link(a, b)))


def test_a_target_language_that_was_meant_for_one_input_is_refused(examples):
    edition = examples / "edition.jsonl"
    with pytest.raises(lexlink.UsageError, match="from es to es; give --target-language once for A"):
        lexlink.pivot(examples / "english-german.csv", edition, target_language="es")
    with pytest.raises(lexlink.InputError, match=r"english-spanish\.tei: it has no translations into de"):
        lexlink.pivot(examples / "english-spanish.tei", edition, target_language="de")
    derived = lexlink.pivot(examples / "english-german.csv", edition, target_language=["auto", "es"])
    assert derived.languages == ("de", "en", "es")


def test_files_of_one_name_are_told_apart(examples, tmp_path):
    for language in ("german", "french"):
        (tmp_path / language).mkdir()
        (tmp_path / language / "words.csv").write_bytes((examples / f"english-{language}.csv").read_bytes())
    derived = lexlink.pivot(tmp_path / "german/words.csv", tmp_path / "french/words.csv")
    sources = {trace.source for sense in derived.dictionary.senses for trace in sense.additions}
    assert sources == {"german/words.csv", "french/words.csv"}

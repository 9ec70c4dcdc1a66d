import csv
import io

import pytest

import lexlink
from lexlink import Dictionary, Entry, LexlinkError, Sense, Translation
from lexlink.engine.labelling import Verdict

MONEY, RIVER, CLOUD = (f"demo-0000000{n}-n" for n in (5, 6, 7))
MACHINE, BIRD = "demo-00000010-n", "demo-00000011-n"


def confidences(expanded):
    return {(member.lemma, member.synset): member.confidence for member in expanded}


def bilingual(words, language="en", target="es"):
    entries = [
        Entry(word, "noun", language, [Sense(translations=tuple(Translation(t, target) for t in texts))])
        for word, *texts in words
    ]
    return Dictionary(entries, language, title=f"{language}-{target}")


def test_each_word_gets_its_own_synsets(expanded):
    pairs = confidences(expanded).keys()
    assert {
        ("banco", MONEY),
        ("orilla", RIVER),
        ("ribera", RIVER),
        ("grúa", MACHINE),
        ("grulla", BIRD),
    } <= pairs
    assert pairs.isdisjoint({("banco", RIVER), ("orilla", MONEY), ("grúa", BIRD), ("grulla", MACHINE)})


def test_the_table_has_the_evidence(cli, inputs):
    result = cli("expand", *inputs)
    rows = list(csv.DictReader(io.StringIO(result.stdout.removeprefix("\ufeff"))))
    assert list(rows[0])[:5] == ["lemma", "pos", "synset", "ili", "confidence"]
    row = next(row for row in rows if row["lemma"] == "orilla")
    assert (row["pos"], row["synset"], row["through"]) == ("noun", RIVER, "bank")
    assert (row["dictionary_sense"], row["sources"]) == ("of a river → orilla; ribera", "english-spanish.tei")
    assert "adjectives: 2 of 2 synsets have a word (100%)" in result.stderr


def test_the_wordnet_may_come_second(inputs, expanded):
    assert lexlink.expand(*inputs[::-1]).rows() == expanded.rows()


def test_a_dictionary_may_run_the_other_way(inputs):
    turned = bilingual([("orilla", "bank", "riverside"), ("grúa", "crane", "hoist")], "es", "en")
    expanded = lexlink.expand(inputs[0], turned)
    assert confidences(expanded.above(0.8)).keys() == {("orilla", RIVER), ("grúa", MACHINE)}
    assert expanded.summary.language == "es"


def test_a_second_word_of_the_synset_is_evidence_even_in_an_unknown_language(inputs):
    one, other = bilingual([("bank", "xqzt")]), bilingual([("xqzt", "riverside")], "es", "en")
    alone = confidences(lexlink.expand(inputs[0], one, threshold=0))
    both = lexlink.expand(inputs[0], one, other, threshold=0)
    assert both[0].synset == RIVER and both[0].confidence > alone["xqzt", RIVER]
    assert set(both[0].through.split("; ")) == {"bank", "riverside"}
    assert set(both[0].sources.split("; ")) == {"en-es", "es-en"}


def test_an_edition_is_a_bilingual(inputs, edition, bank):
    boxes = [
        {"word": "Ufer", "sense": "edge of a river"},
        {"word": "rive", "lang_code": "fr", "sense": "river"},
    ]
    path = edition({"senses": bank, "translations": boxes})
    assert confidences(lexlink.expand(inputs[0], path, target_language="de")).keys() == {("Ufer", RIVER)}
    with pytest.raises(LexlinkError, match="--target-language"):
        lexlink.expand(inputs[0], path)


def test_only_lemmas_are_words(inputs):
    words = bilingual([("bank", "orilla (de un río), ribera", "lugar donde se guarda el dinero", "(véase)")])
    assert {member.lemma for member in lexlink.expand(inputs[0], words, threshold=0)} == {"orilla", "ribera"}
    with pytest.raises(LexlinkError, match="none is a lemma"):
        lexlink.expand(inputs[0], bilingual([("bank", "(véase orilla)")]))


def test_thresholds_only_select(expanded, inputs):
    everything = confidences(expanded.above(0))
    assert confidences(expanded.above(0.8)) == {pair: c for pair, c in everything.items() if c >= 0.8}
    precise = lexlink.expand(*inputs, precision=0.9)
    assert 0 < len(precise) < len(everything) and precise.summary.expected_precision >= 0.9
    with pytest.raises(lexlink.UsageError, match="not both"):
        lexlink.expand(*inputs, precision=0.9, threshold=0.5)


def test_decisions_are_final(inputs):
    class Decided:
        """The river's words belong to the clouds, and not to the river."""

        def on(self, lexeme):
            is_bank = (lexeme.lemma, lexeme.pos) == ("bank", "noun")
            return [Verdict(2, 0, linked=True), Verdict(1, 0, linked=False)] if is_bank else []

    expanded = lexlink.expand(*inputs, decisions=Decided())
    first = next(member for member in expanded if member.lemma == "orilla")
    assert (first.synset, first.confidence, first.judged_by) == (CLOUD, 1, "person")
    assert ("orilla", RIVER) not in confidences(expanded.above(0))
    assert expanded.summary.accepted == 2


def test_no_wordnet(cli, examples):
    result = cli("expand", examples / "english.csv", examples / "english-spanish.tei")
    assert result.exit_code == 1 and "there is no wordnet to expand" in result.stderr


def test_no_language_in_common(inputs):
    with pytest.raises(LexlinkError, match=r"no language in common.*de and fr"):
        lexlink.expand(inputs[0], bilingual([("Bank", "banque"), ("Ufer", "rive")], "de", "fr"))


def test_untagged_lookalikes_are_no_language_in_common(inputs):
    words = [("Bank", "banc"), *((f"Wort{letter}", f"mot{letter}") for letter in "abcdefghijkl")]
    with pytest.raises(LexlinkError, match="no language in common"):
        lexlink.expand(inputs[0], bilingual(words, "", ""))


def test_a_monolingual_is_no_bilingual(inputs, examples):
    with pytest.raises(LexlinkError, match=r"english\.csv.*no translations"):
        lexlink.expand(inputs[0], examples / "english.csv")


def test_two_new_languages_are_refused(inputs):
    with pytest.raises(LexlinkError, match="a wordnet has one language"):
        lexlink.expand(*inputs, bilingual([("bank", "Ufer")], target="de"))


def test_an_unnamed_language_is_asked_for(cli, inputs, table, tmp_path):
    words, output = table("words.csv", "lemma,pos,translations", "bank,noun,orilla"), tmp_path / "new.tab"
    assert "give --target-language" in cli("expand", inputs[0], words, "-o", output).stderr
    assert "--target" not in cli("expand", inputs[0], words, "-o", output, "--target-language", "es").stderr
    assert "\tspa:lemma\torilla" in output.read_text("utf-8")


def test_a_dictionary_is_no_second_witness_for_itself(inputs, tmp_path):
    (tmp_path / "copy.tei").write_bytes(inputs[1].read_bytes())
    with pytest.raises(lexlink.UsageError, match="the same dictionary"):
        lexlink.expand(*inputs, tmp_path / "copy.tei")


def test_a_list_of_files_of_one_name(inputs, table, tmp_path):
    files = []
    for folder, word in (("old", "bank"), ("new", "riverside")):
        (tmp_path / folder).mkdir()
        files.append(table(f"{folder}/words.csv", "lemma,translations", f"{word},orilla"))
    assert set(lexlink.expand(inputs[0], files)[0].sources.split("; ")) == {"old/words.csv", "new/words.csv"}


def test_a_long_sense_is_not_repeated_whole_for_each_of_its_words(inputs):
    words = [f"palabra{n}" for n in range(300)]
    expanded = lexlink.expand(inputs[0], bilingual([("bank", *words)]), threshold=0)
    assert {member.lemma for member in expanded} == set(words)
    assert {len(member.dictionary_sense) for member in expanded} == {500}


def test_no_precision_is_promised_without_definitions(cli, inputs, table):
    bare = table("bare.tab", "# Bare\teng\t\t", "00000006-n\tlemma\tbank", "00000006-n\tlemma\triverside")
    said = cli("expand", bare, inputs[1], "--threshold", 0).stderr
    assert "few definitions or none" in said and "Expect" not in said


@pytest.mark.parametrize("swapped", [False, True])
def test_a_review_project_carries_over(cli, inputs, tmp_path, swapped):
    from lexlink.reviewing.desk import Desk, Step
    from lexlink.reviewing.queue import Filter
    from lexlink.reviewing.sources import refresh

    project, way = tmp_path / "work.lexlink", -1 if swapped else 1
    desk = Desk(project, refresh(project, inputs[::way]), "ana")
    sheet = desk.sheet(desk.listing(Filter(text="crane", state=""), 1)[0][0]["id"])
    # The first of the wordnet's cranes is the machine, and so is the dictionary's second.
    verdicts = [Verdict(*(0, 0)[::way], linked=True), Verdict(*(0, 1)[::way], linked=False)]
    desk.decide(sheet.id, Step(sheet.version, verdicts))
    pairs = confidences(lexlink.expand(*inputs, decisions=project, threshold=0))
    assert pairs["grulla", MACHINE] == 1 and ("grúa", MACHINE) not in pairs
    said = cli("expand", *inputs, "--decisions", project, "--target-language", "es").stderr
    assert "2 of 2 decisions applied" in said


def test_rows_of_one_synset_are_its_words(inputs, table):
    rows = ("bank,land beside a river,s1", "riverside,land beside a river,s1", "bank,a business,s2")
    expanded = lexlink.expand(table("synsets.csv", "lemma,definition,synset", *rows), inputs[1])
    assert {s.synset: s.synonyms for s in expanded.candidates.synsets} == {"s1": ("riverside",), "s2": ()}

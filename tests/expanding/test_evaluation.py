import json

import pytest

import lexlink
from lexlink import InputError


@pytest.fixture
def reference(table):
    rows = ["00000001-a\tlemma\tбанка", "00000002-n\tlemma\tбряг", "00000003-n\tlemma\tкран"]
    return table("reference.tab", "# Toy\tbul\t\t", *rows)


def test_scoring_on_paper(table, reference):
    given = table(
        "given.csv",
        "lemma,synset,confidence",
        "Ба́нка,wn-00000001-s,0.9",  # right, whatever its case, stress and prefix
        "банка,wn-00000002-n,0.8",  # wrong
        "бряг,wn-00000002-n,0.2",  # right, and below the threshold
        "бряг,wn-00000009-n,0.9",  # of a synset that the reference lacks
        "мишка,wn-00000003-n,0.9",  # of a word that it lacks
    )
    score = lexlink.evaluate("wordnet", given, reference, threshold=0.5).scores["expanded"]
    assert (score.judged, score.precision, score.recall) == pytest.approx((2, 1 / 2, 1 / 3))
    reachable = table("reachable.csv", "word,synset", "банка,00000001-a")
    assert lexlink.evaluate("wordnet", given, reference, reachable=reachable).scores["expanded"].recall == 1


@pytest.mark.parametrize("name", ["new.xml", "new.tab", "new.csv"])
def test_the_baselines_stand_beside_it(cli, inputs, expanded, examples, tmp_path, name):
    expanded.write(tmp_path / name)
    result = cli(
        "evaluate", "wordnet", tmp_path / name, examples / "spanish-reference.tab", *inputs, "--json"
    )
    scores = json.loads(result.stdout)["scores"]
    assert list(scores) == ["expanded", "every candidate", "first sense", "link"]
    assert (scores["every candidate"]["recall"], scores["first sense"]["recall"]) == (1, 8 / 20)
    direct = lexlink.evaluate("wordnet", expanded, examples / "spanish-reference.tab").scores["expanded"]
    assert scores["expanded"]["f1"] == direct.f1 > 0.85


def test_a_reference_in_another_language_is_refused(expanded, reference):
    with pytest.raises(InputError, match=r"reference\.tab.*another language"):
        lexlink.evaluate("wordnet", expanded, reference)


def test_a_bad_confidence_is_placed(table, reference):
    with pytest.raises(InputError, match=r"line 2.*'high'"):
        lexlink.evaluate("wordnet", table("given.csv", "lemma,synset,confidence", "a,1,high"), reference)


def test_a_reference_on_another_version_of_wordnet_is_refused(table):
    """Only the first few offsets of two versions agree."""
    known = table("known.csv", "lemma,synset", *(f"w{n},{n * 100:08}-n" for n in range(60)))
    given = table("given.csv", "lemma,synset", *(f"w{n},oewn-{n * 100 + n // 3:08}-n" for n in range(60)))
    with pytest.raises(InputError, match=r"only 3 of the 60 words.*another wordnet or version"):
        lexlink.evaluate("wordnet", given, known)

import csv
import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import lexlink
from lexlink import Dictionary, Entry, Sense, Translation
from lexlink.engine.labelling import Verdict

TURNED = {"broader": "narrower", "narrower": "broader"}
RIGHT = {
    *(("bank.1", "bank-n-2"), ("bank.2", "bank-n-1"), ("bank.4", "bank-v-2"), ("bank.5", "bank-v-1")),
    *(("bat.1", "bat-n-2"), ("bat.2", "bat-n-1"), ("crane.1", "crane-n-2"), ("crane.2", "crane-n-1")),
    *(
        ("light.1", "light-adj-1"),
        ("light.2", "light-adj-2"),
        ("mouse.1", "mouse-n-1"),
        ("mouse.2", "mouse-n-2"),
    ),
    *(("spring.1", "spring-n-1"), ("spring.2", "spring-n-3"), ("spring.3", "spring-n-2")),
}


@pytest.fixture(scope="module")
def pair(examples):
    return examples / "english.csv", examples / "english-spanish.tei"


def plain(links):
    return {(link.left.id, link.right.id, link.relation, link.confidence) for link in links}


def turned(links):
    return {(right, left, TURNED.get(relation, relation), p) for left, right, relation, p in plain(links)}


def test_the_examples_link_rightly_and_exactly(pair):
    assert {link[:3] for link in plain(lexlink.link(*pair))} == {(*ids, "exact") for ids in RIGHT}


def test_lone_senses_that_differ_are_not_linked():
    def only(*texts):
        pairs = zip(("bank", "bat", "crane"), texts, strict=True)
        return Dictionary([Entry(w, senses=[Sense(definition=text)]) for w, text in pairs])

    left = only("the land along the side of a river", "a small flying mammal", "a large wading bird")
    right = only("a financial institution that takes deposits", "a wooden club", "a tall bird of marshes")
    assert [link.left.lemma for link in lexlink.link(left, right)] == ["crane"]


def test_lone_senses_are_linked_where_nothing_speaks_against_it():
    left = Dictionary([Entry("bigwig", senses=[Sense(definition="the most important person in a group")])])
    right = Dictionary([Entry("bigwig", senses=[Sense(translations=(Translation("szycha", "pl"),))])])
    assert len(lexlink.link(left, right)) == 1


def test_senses_built_without_ids_stay_apart():
    def built():
        return Dictionary([Entry("bat", senses=[Sense(definition=t) for t in ("a flying mammal", "a club")])])

    assert len({link.left.id for link in lexlink.link(built(), built())}) == 2


def test_translations_alone_are_evidence(pair):
    bare = lexlink.read(pair[1])
    for sense in bare.senses:
        sense.indicator = ""
    found = {link[:2] for link in plain(lexlink.link(pair[0], bare))}
    assert {ids for ids in RIGHT if ids[0].startswith(("bank.1", "bank.2", "spring.1", "spring.3"))} <= found


text = st.lists(st.sampled_from(["river", "money", "a", "of", "дом", "银行", "…", "7"]), max_size=4).map(
    " ".join
)
senses = st.builds(
    Sense, definition=text, indicator=text, translations=st.tuples(st.builds(Translation, text))
)
dictionaries = st.lists(st.lists(senses, min_size=1, max_size=4), min_size=3, max_size=3).map(
    lambda groups: Dictionary(
        [
            Entry(lemma, senses=[replace(s, id=f"{lemma}{n}", lemma=lemma) for n, s in enumerate(group)])
            for lemma, group in zip(("bank", "bat", "crane"), groups, strict=True)
        ]
    )
)


@given(dictionaries, dictionaries)
def test_neither_the_order_of_inputs_nor_the_batches_matter(left, right):
    links = lexlink.link(left, right, threshold=0)
    assert plain(links) == turned(lexlink.link(right, left, threshold=0))
    with ThreadPoolExecutor(2) as executor:
        apart = lexlink.link(left, right, batch_size=1, executor=executor)
    assert apart.scores.probability.tolist() == links.scores.probability.tolist()


def test_real_links_are_the_same_both_ways_and_in_any_batches(shared):
    left, right = (shared / f"links/mwsa/hu/train/{side}.csv" for side in ("left", "right"))
    links = lexlink.link(left, right, threshold=0)
    assert plain(links) == turned(lexlink.link(right, left, threshold=0, batch_size=777))


def test_another_threshold_or_precision_only_selects_again(pair):
    links = lexlink.link(*pair)
    assert len(links.above(0)) == links.summary.pairs > len(links) > len(links.above(1))
    wide = links.at_precision(0.6)
    assert len(wide) > len(links) and 0.69 <= wide.summary.expected_precision < 0.74
    with pytest.raises(lexlink.LexlinkError, match="no link is sure enough"):
        links.at_precision(1)


def test_decisions_are_final(pair):
    class Crossed:
        def on(self, lexeme):
            return [Verdict(0, 0, True, "related"), Verdict(0, 1, False)] * (lexeme.lemma == "bat")

    found = {link for link in plain(lexlink.link(*pair, decisions=Crossed())) if link[0] == "bat.1"}
    assert found == {("bat.1", "bat-n-1", "related", 1.0)}


def test_a_pipe_gets_the_links_table_and_the_summary_goes_aside(cli, pair):
    result = cli("link", *pair, "--jobs", 1)
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert ",".join(rows[0]).startswith("left_id,right_id,relation,confidence,lemma,pos,left_text,right_text")
    assert {(row["left_id"], row["right_id"]) for row in rows} == RIGHT
    assert "7 shared lexemes" in result.stderr and "15 senses linked, 1 left unlinked" in result.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"<TEI><text><body><entry>", "line 1"),
        (b"\x89PNG\r\n\x1a\n\0\0", ""),
    ],
)
def test_a_bad_file_gets_one_line_and_no_output(cli, pair, tmp_path, content, cause):
    bad, output = tmp_path / "bad.tei", tmp_path / "links.csv"
    if content is not None:
        bad.write_bytes(content)
    result = cli("link", pair[0], bad, "-o", output, "--jobs", 1)
    assert result.exit_code == 1 and result.stderr.count("\n") == 1
    assert str(bad) in result.stderr and cause in result.stderr and not output.exists()


def test_an_input_is_never_written_over(cli, pair, tmp_path):
    (own := tmp_path / "own.csv").write_bytes(pair[0].read_bytes())
    (alias := tmp_path / "alias.csv").symlink_to(own)
    assert cli("link", own, pair[1], "-o", alias).exit_code == 1
    assert own.read_bytes() == pair[0].read_bytes()


@pytest.mark.parametrize(
    "options",
    [
        ("--method", "best"),
        ("--threshold", 0.5, "--precision", 0.9),
        ("--encoder", "x"),
        ("-o", "links.docx"),
    ],
)
def test_wrong_usage_has_status_2(cli, pair, options):
    assert cli("link", *pair, "--jobs", 1, *options).exit_code == 2


def test_the_default_loads_no_heavy_library(pair):
    code = "import sys, lexlink; lexlink.link(*sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code, *pair], capture_output=True, text=True, check=True)
    assert not {"sklearn", "torch", "matplotlib", "ctranslate2", "huggingface_hub"} & set(
        loaded.stdout.split()
    )


def test_explain_gives_the_probabilities_of_link_and_names_the_words(cli, pair):
    (spring,) = lexlink.explain(*pair, "Spring")
    given = {link.confidence for link in lexlink.link(*pair) if link.left.lemma == "spring"}
    assert {found.probability for found in spring.pairs if found.relation} == given
    shown = cli("explain", *pair, "spring").stdout
    assert "“coil”" in shown and "L2 – R3" in shown
    assert "'zebra' is not a headword" in cli("explain", *pair, "zebra").stderr

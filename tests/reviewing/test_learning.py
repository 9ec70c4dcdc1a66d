"""What is checked teaches the model, and reaches the other commands."""

from functools import partial

import pytest

import lexlink
from lexlink import training as train

THINGS = ["river", "money", "music", "horse", "winter", "bread", "ship", "garden"]


def test_rescoring_learns_from_the_checked_lexemes(inputs, reopen, decide, monkeypatch):
    # Whether a gain shows is for `train` to judge, and depends on the packaged model.
    monkeypatch.setattr(train, "improved", partial(train.improved, force=True))
    rows = [f"w{n},noun,{THINGS[(n + k * (1 + n // 8)) % 8]}\n" for n in range(32) for k in (0, 1)]
    for path in inputs:
        path.write_text("lemma,pos,definition\n" + "".join(rows))
    desk = reopen(*inputs)
    for n in range(2, 32):
        decide(desk, f"w{n}", (0, 1, True, "exact"), (1, 0, True, "exact"), finish=True)

    def unchecked(desk):
        return [link for link in desk.links() if link.left.lemma in ("w0", "w1")]

    before, checked = unchecked(desk), list(desk.links(checked=True))
    outcome = desk.rescore()
    assert (outcome["improved"], outcome["lexemes"]) == (True, 30)
    assert unchecked(desk) != before
    assert list(desk.links(checked=True)) == checked
    assert unchecked(reopen(reread=True)) == unchecked(desk)


def test_train_takes_a_project_for_gold(desk, decide, inputs, project):
    decide(desk, "bat", (0, 1, True), (1, 0, True), finish=True)
    assert lexlink.train(*inputs, project).lexemes == 1


def test_pivot_and_enrich_follow_decisions(desk, decide, inputs, project, cli, tmp_path):
    # Wrong on purpose, so that no method would agree.
    decide(desk, "bat", (0, 0, True, "exact"), (1, 1, True, "exact"), finish=True)
    enriched = tmp_path / "enriched.csv"
    assert cli("enrich", *inputs[::-1], "--decisions", project, "-o", enriched).exit_code == 0
    [row] = [line for line in enriched.read_text("utf-8").splitlines() if ",bate," in line]
    assert "a flying mammal" in row
    (german := tmp_path / "german.csv").write_text(
        "lemma,pos,indicator,translations\nbat,noun,flying mammal,Fledermaus\n"
    )

    def confidence(*options):
        found = cli("pivot", inputs[1], german, "--via", inputs[0], "--threshold", 0, *options).stdout
        return sum(float(line.split(",")[3]) for line in found.splitlines() if line.startswith("bate,"))

    assert confidence("--decisions", project) > confidence()


@pytest.mark.parametrize("given_as", ["gold", "decisions", "decisions beside gold"])
def test_train_counts_the_decisions_that_no_longer_apply(
    given_as, cli, desk, decide, inputs, project, tmp_path
):
    decide(desk, "bat", (0, 1, True), (1, 0, True), finish=True)
    inputs[0].write_text(inputs[0].read_text().replace("a flying mammal", "a blink of an eye"))
    (gold := tmp_path / "gold.csv").write_text("left_id,right_id\n6,e\n")
    labels = {
        "gold": [project],
        "decisions": ["--decisions", project],
        "decisions beside gold": [gold, "--decisions", project],
    }
    said = cli("train", *inputs, *labels[given_as], "-o", tmp_path / "own.model", "--jobs", 1).stderr
    assert "2 of 4 decisions applied" in said and "2 not applied (bat)" in said
    assert f"on {2 if 'beside' in given_as else 1} lexeme" in said

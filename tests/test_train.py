import pytest

import lexlink

WORDS = [
    "river",
    "money",
    "bird",
    "engine",
    "music",
    "winter",
    "bread",
    "soldier",
    "doctor",
    "ocean",
    "grammar",
]


def write_set(folder, shift):
    """Forty lexemes whose gold joins like senses or, shifted, unlike ones, as no packaged model would."""
    senses = [
        (f"word{chr(97 + x % 26) * (1 + x // 26)}", n, WORDS[(x + 3 * n) % 11])
        for x in range(40)
        for n in range(2)
    ]
    (folder / "senses.csv").write_text(
        "id,lemma,definition\n" + "".join(f"{w}.{n},{w},{t}\n" for w, n, t in senses)
    )
    (folder / "gold.csv").write_text(
        "left_id,right_id\n" + "".join(f"{w}.{n},{w}.{(n + shift) % 2}\n" for w, n, _ in senses[:60])
    )
    return folder / "senses.csv", folder / "senses.csv", folder / "gold.csv"


@pytest.mark.parametrize("method", ["fast", "double-layer"])
def test_a_saved_model_links_as_the_trained_one_does(tmp_path, method):
    files = write_set(tmp_path, shift=1)
    training = lexlink.train(*files, method=method)
    assert training.improved and training.after > training.before and training.lexemes == 30
    training.write(tmp_path / "own.model")
    saved, kept, packaged = (
        list(lexlink.link(*files[:2], method=method, model=model))
        for model in (tmp_path / "own.model", training.method, None)
    )
    assert saved == kept != packaged


def test_without_a_gain_the_packaged_model_is_kept_and_it_says_so(cli, tmp_path):
    files = write_set(tmp_path, shift=0)
    result = cli("train", *files, "-o", tmp_path / "own.model", "--curve", "--complete")
    assert "on 40 lexemes" in result.stderr and "keeps the packaged model" in result.stderr
    assert "Learning curve" in result.stdout
    assert list(lexlink.link(*files[:2], model=tmp_path / "own.model")) == list(lexlink.link(*files[:2]))

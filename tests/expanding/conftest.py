import pytest

import lexlink


@pytest.fixture
def inputs(examples):
    return examples / "wordnet.xml", examples / "english-spanish.tei"


@pytest.fixture
def expanded(inputs):
    return lexlink.expand(*inputs)


@pytest.fixture
def table(tmp_path):
    def write(name, *rows):
        (tmp_path / name).write_text("\n".join(rows) + "\n", "utf-8")
        return tmp_path / name

    return write

import pytest

from lexlink import read


@pytest.fixture
def saved(tmp_path):
    """Save a text under a name, and give its path."""

    def save(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.fixture
def tei(saved):
    """Read these entries as the body of a TEI file."""

    def read_entries(entries, doctype="", **options):
        body = f'<text><body xml:lang="en">\n{entries}</body></text>'
        text = f'{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0">{body}</TEI>'
        return read(saved("book/a.tei", text), **options)

    return read_entries

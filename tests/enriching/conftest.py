import pytest


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Writes files, by name with `_` for the full stop, into a folder that is the present one."""
    monkeypatch.chdir(tmp_path)

    def write(**texts):
        for name, text in texts.items():
            (tmp_path / ".".join(name.rsplit("_", 1))).write_bytes(text.encode())

    return write

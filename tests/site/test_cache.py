import pytest

from mazefill.site import cache


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "root", lambda: tmp_path)


def test_a_folder_is_filled_once():
    cache.cached("part", lambda folder: (folder / "file").write_text("first"))
    again = cache.cached("part", lambda folder: (folder / "file").write_text("second"))
    assert (again / "file").read_text() == "first"


def test_an_interrupted_fill_leaves_nothing(tmp_path):
    def fill(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.cached("part", fill)
    assert list(tmp_path.iterdir()) == []


def test_of_two_builds_at_once_the_first_to_finish_wins(tmp_path):
    def slow(folder):
        (folder / "slow").touch()
        cache.cached("part", lambda other: (other / "quick").touch())

    assert [path.name for path in cache.cached("part", slow).iterdir()] == ["quick"]
    assert [path.name for path in tmp_path.iterdir()] == ["part"]

import mazefill
from mazefill.web import glyphs

MAZE = b"1011\n1001\n1101\n"
MAP = "田口田田\n田口口田\n田田口田\n"


def test_a_hidden_route_is_in_neither_the_text_nor_the_file():
    solution = mazefill.solve(MAZE)
    assert glyphs.shown(solution, hidden=False)["text"] == f"{MAP}\n田＝田田\n田＝＝田\n田田＝田\n"
    assert glyphs.shown(solution, hidden=True)["text"] == MAP
    assert glyphs.file(solution, hidden=True)["data"].decode() == MAP


def test_a_matrix_too_large_to_read_can_still_be_saved(monkeypatch):
    monkeypatch.setattr(glyphs, "MOST_SHOWN", 11)
    reply = glyphs.shown(mazefill.solve(MAZE), hidden=False)
    assert reply == {"text": "", "columns": 4, "rows": 3, "savable": True}

"""The words on a page of a PDF, such as "Start" and "Finish", and where they stand."""

import re
from contextlib import closing

import pypdfium2 as pdfium

from mazefill.load.page import Word

MOST_CHARACTERS = 20_000  # of a page: several times what small print fills one with


def words_of(page: pdfium.PdfPage, size: tuple[int, int]) -> tuple[Word, ...]:
    """The words that lie on `page`, at their middles in a rendering of `size` pixels."""
    width, height = size
    to_pixels = pdfium.PdfPosConv(page, (0, 0, width, height, 0))
    words = []
    with closing(page.get_textpage()) as text:
        count = min(text.count_chars(), MOST_CHARACTERS)
        codes = (pdfium.raw.FPDFText_GetUnicode(text, index) for index in range(count))
        letters = "".join(chr(code) if 0x20 < code < 0xD800 or 0xE000 <= code < 0x110000 else " " for code in codes)
        for word in re.finditer(r"\S+", letters):
            lefts, bottoms, rights, tops = zip(*map(text.get_charbox, (word.start(), word.end() - 1)), strict=True)
            x, y = to_pixels.to_bitmap((min(lefts) + max(rights)) / 2, (min(bottoms) + max(tops)) / 2)
            if 0 <= x < width and 0 <= y < height:
                words.append(Word(word[0], float(x), float(y)))
    return tuple(words)

"""The texts and the keys that the project's own files use."""

import re
from html.parser import HTMLParser
from pathlib import Path

ROOT = Path(__file__).parents[2]
SCRIPTS = sorted((ROOT / "static").rglob("*.js"))
MODULES = sorted((ROOT / "py" / "mazefill").rglob("*.py"))
ATTRIBUTES = "aria-label", "title", "alt", "placeholder"
# Names of things, of formats and of keys, which are the same in every language.
UNIVERSAL = {
    "mazefill",
    "PNG",
    "SVG",
    "JSON",
    "PDF",
    "BFS",
    "A4",
    "Letter",
    "Enter",
    "Esc",
    "PgUp PgDn",
    "Ctrl Z",
    "Ctrl V",
}


def markup_texts():
    """Every text of the built page's body that has letters, in order."""
    found = []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            found.extend(value for name, value in attributes if name in ATTRIBUTES)

        def handle_data(self, data):
            found.append(data)

    body = (ROOT / "index.html").read_text("utf-8").split("</head>")[1]
    body = re.sub(r'(?s)<p id="unbuilt">.*?</p>|<noscript>.*?</noscript>', "", body)  # no script runs beside these
    for html in body, *(part.read_text("utf-8") for part in sorted((ROOT / "static" / "parts").glob("*.html"))):
        Reader().feed(html)
    texts = dict.fromkeys(" ".join(text.split()) for text in found)
    return [text for text in texts if re.search("[A-Za-z]{2}", text) and text not in UNIVERSAL]


def keys_in_code():
    """The keys that the scripts and the modules name."""
    code = "\n".join(path.read_text("utf-8") for path in (*SCRIPTS, *MODULES))
    return set(re.findall(r'\b(?:t|Message|fixedText)\(\s*"([^"]+)"', code))

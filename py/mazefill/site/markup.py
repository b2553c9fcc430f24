"""Turn the checkout's index.html into a built page."""

import json
import re
from collections.abc import Mapping

from mazefill.site import sources
from mazefill.site.errors import SiteError

CHARSET = r'<meta charset="utf-8"\s*/?>'
STYLE = r'<link rel="stylesheet" href="static/style\.css"\s*/?>'
SCRIPT = r'<script type="module" src="static/main\.js"></script>'
UNBUILT = r'(?s:<p id="unbuilt">.*?</p>)'
BODY_END = r"</body>"
INCLUDE = r"<!-- include (static/parts/[\w-]+\.html) -->"

ALWAYS = {"default-src": "'none'", "base-uri": "'none'", "form-action": "'none'"}


def page(policy: Mapping[str, str], head: str, script: str, build: Mapping[str, object]) -> bytes:
    """The page under a content security `policy`, with `head` for its style sheet and `script` for its script.

    `build` is the table that static/host/host.js reads. It can be megabytes long, so it comes after all that shows.
    """
    rules = "; ".join(f"{directive} {allowed}" for directive, allowed in {**ALWAYS, **policy}.items())
    catalogues = {path.stem: json.loads(path.read_bytes()) for path in sorted(sources.LANGUAGES.glob("*.json"))}
    replacements = {
        CHARSET: f'<meta charset="utf-8">\n<meta http-equiv="Content-Security-Policy" content="{rules}">',
        STYLE: f"{_data_block('catalogues', catalogues)}\n{head}",
        SCRIPT: "",
        UNBUILT: "",
        BODY_END: f"{_data_block('build', build)}\n{script}\n</body>",
    }
    html = (sources.ROOT / "index.html").read_text("utf-8")
    html = re.sub(INCLUDE, lambda match: (sources.ROOT / match[1]).read_text("utf-8"), html)
    for pattern in replacements:
        if len(re.findall(pattern, html)) != 1:
            raise SiteError(f"index.html must hold exactly one match for {pattern}")
    # One pass, so that nothing that is put in is searched again.
    anywhere = "|".join(f"({pattern})" for pattern in replacements)
    texts = list(replacements.values())
    return re.sub(anywhere, lambda match: texts[(match.lastindex or 0) - 1], html).encode()


def _data_block(name: str, content: Mapping[str, object]) -> str:
    text = json.dumps(content, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>'

"""The catalogues agree with each other, with the code and with the markup."""

import ast
import json
import pickle
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from languages.sources import MODULES, ROOT, SCRIPTS, keys_in_code, markup_texts
from mazefill import InputError
from mazefill.model.messages import Message, fill_in, sentences
from mazefill.site import programs, sources

pytestmark = pytest.mark.native

CATALOGUES = {path.stem: json.loads(path.read_bytes()) for path in sources.LANGUAGES.glob("*.json")}
ENGLISH = CATALOGUES["en"]
LOOKED_UP = "markup.", "sample.", "code."  # found by their English text, not named in the code


@pytest.fixture(scope="module")
def templates():
    """What the page's own formatter makes of each template."""
    command = [programs.node(), Path(__file__).with_name("templates.mjs")]
    done = subprocess.run(command, input=json.dumps(CATALOGUES), capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def group(prefix):
    return sorted(text for key, text in ENGLISH.items() if key.startswith(prefix))


@pytest.mark.parametrize("tag", sorted(CATALOGUES.keys() - {"en"}))
def test_each_language_has_the_keys_and_the_placeholders_of_english(templates, tag):
    ours, theirs = ({key: it["placeholders"] for key, it in templates[each].items()} for each in ("en", tag))
    assert theirs == ours


def test_the_code_names_only_keys_that_exist_and_no_key_is_left_over():
    named = keys_in_code() | {"language.name"}
    assert named - ENGLISH.keys() == set()
    assert {key for key in ENGLISH if not key.startswith(LOOKED_UP)} - named == set()


def test_the_markup_the_samples_and_the_lessons_comments_are_in_the_catalogues():
    samples = json.loads((ROOT / "static" / "samples" / "index.json").read_bytes())
    comments = re.findall("  # (.*)", (sources.PACKAGE / "solvers" / "definitions.py").read_text("utf-8"))
    assert group("markup.") == sorted(markup_texts())
    assert group("sample.") == sorted(sample["title"] for sample in samples if re.search("[a-z]", sample["title"]))
    assert group("code.") == sorted(set(comments))


def test_no_script_holds_a_sentence_of_its_own():
    for path in SCRIPTS:
        code = re.sub(r"(?s:/\*.*?\*/)|(?<!:)//.*|new \w*Error\(.*", "", path.read_text("utf-8"))  # for developers
        assert re.findall(r'["`][A-Z][a-z]+ [a-z]+\b.*', code) == [], path.name


def test_no_stage_and_no_error_that_is_meant_for_the_page_is_a_plain_string():
    for path in MODULES:
        place = path.relative_to(sources.PACKAGE).as_posix()
        calls = "stage|InputError" if place.startswith(("web/", "link/", "load/text/", "vision/")) else "stage"
        if not place.startswith("cli/"):
            assert re.findall(rf'\b(?:{calls})\(\s*f?".*', path.read_text("utf-8")) == [], place


def test_python_gives_each_template_its_values_and_writes_it_as_the_page_does(templates):
    nodes = (node for path in MODULES for node in ast.walk(ast.parse(path.read_bytes())))
    calls = [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message"]
    for call in (call for call in calls if isinstance(call.args[0], ast.Constant)):
        key = call.args[0].value
        assert sorted(given.arg for given in call.keywords) == templates["en"][key]["placeholders"], key
        for values, text in templates["en"][key]["texts"]:
            assert fill_in(ENGLISH[key], values) == text
    assert len(calls) > 30


def test_a_message_is_its_english_and_keeps_its_key_through_an_error_and_a_pickle():
    message = sentences(
        "", Message("answer.solved-squares", length=Message("length.squares", count=np.int32(1))), "Hi."
    )
    for copy in str(InputError(message)), pickle.loads(pickle.dumps(message)):
        assert copy == "Solved: the route is 1 square long. Hi."
        assert copy.values["first"].values["length"].values == {"count": 1}
    assert json.loads(json.dumps(message)) == message

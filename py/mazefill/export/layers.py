"""Keep a PDF's hidden layers hidden when its pages go into another.

Which layers show is said in the document's catalog, which PDFium does not copy with the pages. So each layer is first
tagged with its state, and the catalog of the finished file is then filled in from the tags.
"""

from typing import Any

from mazefill.load.pdf_objects import PdfObjects, Reference

_TAG, _NUMBER = b"/MazefillShown", b"/MazefillNumber"


def with_layers_tagged(objects: PdfObjects) -> bytes:
    """The file, with each layer saying itself whether it shows."""
    layers, defaults = (objects.get(objects.catalog, b"/OCProperties", *keys) for keys in ([], [b"/D"]))
    on, off = objects.items(defaults, b"/ON"), objects.items(defaults, b"/OFF")
    usually_on = objects.get(defaults, b"/BaseState") != b"/OFF"
    return objects.updated(
        {
            layer: objects.get(layer)
            | {_TAG: b"true" if layer not in off and (usually_on or layer in on) else b"false"}
            for layer in objects.items(layers, b"/OCGs")
            if isinstance(layer, Reference) and isinstance(objects.get(layer), dict)
        }
    )


def with_layers_listed(objects: PdfObjects) -> bytes:
    """The file, with the tagged layers in its catalog."""
    layers = objects.get(objects.catalog, b"/OCProperties")
    listed = objects.items(layers, b"/OCGs")
    added = [layer for layer in objects.holding(_TAG) if layer not in listed]
    if not added:
        return objects.data
    defaults = _entries(objects.get(layers, b"/D"))
    for state, tag in (b"/ON", b"true"), (b"/OFF", b"false"):
        defaults[state] = objects.items(defaults, state) + [one for one in added if objects.get(one, _TAG) == tag]
    defaults[b"/Order"] = objects.items(defaults, b"/Order") + added
    layers = _entries(layers) | {b"/OCGs": listed + added, b"/D": defaults}
    # MuPDF takes layers with the same entries for one, as those of two worksheets may be. A number tells them apart.
    numbered = {layer: objects.get(layer) | {_NUMBER: b"%d" % layer.number} for layer in added}
    return objects.updated(numbered | {objects.catalog: objects.get(objects.catalog) | {b"/OCProperties": layers}})


def _entries(value: Any) -> dict[bytes, Any]:
    return dict(value) if isinstance(value, dict) else {}

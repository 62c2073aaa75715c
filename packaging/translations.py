"""Brings the Chinese catalogue up to date with the source, and compiles it.

New messages are added empty, for Qt Linguist or an editor; messages no longer used are dropped.
"""

import ast
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "resources/translations/wvstudio_zh_CN.ts"


def messages() -> list[str]:
    """The first argument of every call to `tr` and `tr_noop`."""
    calls = (
        node
        for path in sorted((ROOT / "wvstudio").rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "tr_noop")
    )
    return list(
        dict.fromkeys(
            call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)
        )
    )


def translated() -> dict[str, str]:
    entries = ElementTree.parse(CATALOGUE).iter("message")
    return {entry.findtext("source", ""): entry.findtext("translation", "") for entry in entries}


def write(known: dict[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language="zh_CN")
    root.append(ElementTree.Comment(" This translation is model-written. "))
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = "wvstudio"
    for message in sorted(messages()):
        entry = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(entry, "source").text = message
        state = {} if known.get(message) else {"type": "unfinished"}
        ElementTree.SubElement(entry, "translation", state).text = known.get(message)
        if state:
            print("to translate:", message)
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(CATALOGUE, "utf-8", xml_declaration=True)
    subprocess.run(
        [Path(sys.executable).with_name("pyside6-lrelease"), "-silent", CATALOGUE], check=True
    )


if __name__ == "__main__":
    write(translated())

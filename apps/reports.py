"""Results in the formats that CI services read: GitHub annotations, SARIF 2.1.0 and JUnit XML."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from cardc.dsl.diagnostics import Diagnostic, Label, printable

_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\n": "%0A"})
_PROPERTY_ESCAPES = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def _path(label: Label) -> Path:
    """From the working directory, which is the repository's root in CI, if the file is under it."""
    path = Path(os.path.abspath(label.line.file))
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _end_column(label: Label) -> int:
    """One past the last character."""
    return label.column + max(label.end - label.start, 1)


def _message(found: Diagnostic) -> list[str]:
    return [printable(line) for line in (found.headline, *([f"hint: {found.hint}"] if found.hint else []))]


def github_annotation(found: Diagnostic) -> str:
    at = found.at
    properties = {
        "file": printable(_path(at).as_posix()).translate(_PROPERTY_ESCAPES),
        "line": at.line.number,
        "col": at.column,
        "endColumn": _end_column(at) - 1,
        "title": found.code,
    }
    related = [printable(f"{each.line.file}:{each.line.number}:{each.column}: {each.remark}") for each in found.related]
    message = "\n".join([*_message(found), *related]).translate(_MESSAGE_ESCAPES)
    return f"::{found.severity} {','.join(f'{name}={value}' for name, value in properties.items())}::{message}"


def sarif(diagnostics: Sequence[Diagnostic]) -> dict[str, object]:
    rules = [
        {"id": code, "name": code.name.title().replace("_", ""), "shortDescription": {"text": code.summary}}
        for code in sorted({found.code for found in diagnostics})
    ]
    results = [
        {
            "ruleId": found.code,
            "level": found.severity,
            "message": _sarif_text("\n".join(_message(found))),
            "locations": [_sarif_location(found.at)],
            "relatedLocations": [
                {"id": number, **_sarif_location(label), "message": _sarif_text(label.remark or "related")}
                for number, label in enumerate(found.related)
            ],
        }
        for found in diagnostics
    ]
    run = {"tool": {"driver": {"name": "cardc", "rules": rules}}, "columnKind": "unicodeCodePoints", "results": results}
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _sarif_text(text: str) -> dict[str, str]:
    """Braces would be placeholders, and brackets a link (SARIF 3.11.5, 3.11.6)."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


def _sarif_location(label: Label) -> dict[str, object]:
    path = _path(label)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    region = {"startLine": label.line.number, "startColumn": label.column, "endColumn": _end_column(label)}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def junit(results: Sequence[tuple[str, str, str, Sequence[str]]], problems: Sequence[Diagnostic]) -> str:
    """`results` are titles, verdicts, reasons and log lines. Whatever fails `cardc test` fails here too."""
    from xml.etree import ElementTree

    cases = [("scenarios", *result) for result in results] + [
        ("sources", f"{found.at.line.file}:{found.at.line.number}", found.code.value, found.headline, ())
        for found in problems
        if found.severity == "error"
    ]
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name="cardc")
    for group, title, verdict, reason, log in cases:
        case = ElementTree.SubElement(suite, "testcase", classname=group, name=printable(title))
        if verdict != "pass":
            tag = "failure" if verdict in ("fail", "loose") else "error"
            fault = ElementTree.SubElement(case, tag, type=verdict, message=printable(reason))
            fault.text = "\n".join(map(printable, (reason, *log)))
    for element in (root, suite):
        for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            element.set(attribute, str(len(suite.findall(f".//{tag}"))))
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root).decode()

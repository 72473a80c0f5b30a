"""Results in the formats that CI services read: GitHub annotations, SARIF 2.1.0 and JUnit XML."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from cardc import __version__
from cardc.dsl.diagnostics import Code, Diagnostic, Label, printable, render

_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\n": "%0A"})
_PROPERTY_ESCAPES = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})
_SUMMARY_BYTES = 1_000_000
"""GitHub drops a step's summary that is over 1 MiB."""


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


def github_summary(heading: Sequence[str], diagnostics: Sequence[Diagnostic], bytes_used: int) -> bytes:
    """Markdown for the job's page, as GitHub shows only ten annotations a step. An indented block is plain text."""
    page = bytearray(b"\n### cardc check\n\n")
    for done, block in enumerate(["\n".join(map(printable, heading)), *map(render, diagnostics)]):
        indented = "".join(f"    {line}\n" for line in block.split("\n")).encode() + b"\n"
        if bytes_used + len(page) + len(indented) > _SUMMARY_BYTES:
            return bytes(page + f"{len(diagnostics) - max(done - 1, 0):,} more are in the step's log.\n".encode())
        page += indented
    return bytes(page)


def _sarif_rule(code: Code) -> dict[str, object]:
    return {
        "id": code,
        "name": code.name.title().replace("_", ""),
        "shortDescription": _sarif_text(code.summary),
        "fullDescription": _sarif_text(code.meaning),
        "help": _sarif_text(f"{code.meaning} To fix it, {code.usual_fix}."),
    }


def sarif(diagnostics: Sequence[Diagnostic]) -> dict[str, object]:
    rules = list(map(_sarif_rule, sorted({found.code for found in diagnostics})))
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
    driver = {"name": "cardc", "version": __version__, "rules": rules}
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _sarif_text(text: str) -> dict[str, str]:
    """Braces would be placeholders, and brackets a link (SARIF 3.11.5, 3.11.6)."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


def _sarif_location(label: Label) -> dict[str, object]:
    path = _path(label)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    line = label.line.number
    region = {"startLine": line, "startColumn": label.column, "endLine": line, "endColumn": _end_column(label)}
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

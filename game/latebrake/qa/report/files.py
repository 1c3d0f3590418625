"""Writes report.json, junit.xml and report.html."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from latebrake.qa.outcome import Outcome
from latebrake.qa.report.page import page
from latebrake.qa.report.receipt import Receipt
from latebrake.qa.suite import Case
from latebrake.storage.files import OutputKind, save

REPORTS = {
    "report.json": OutputKind("a QA report", rb'\{\s*"passed": \w+,\s*"counts"'),
    "junit.xml": OutputKind("a QA report", rb'.*<testsuites name="latebrake qa"'),
    "report.html": OutputKind("a QA report", rb".*<title>LateBrake QA"),
}
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def summary(outcomes: Sequence[Outcome], receipt: Receipt) -> dict[str, Any]:
    """The content of report.json."""
    failed = sum(not outcome.passed for outcome in outcomes)
    scenarios = [{key: value for key, value in asdict(each).items() if key != "figures"} for each in outcomes]
    counts = {"scenarios": len(outcomes), "passed": len(outcomes) - failed, "failed": failed}
    return {"passed": not failed, "counts": counts, "receipt": asdict(receipt), "scenarios": scenarios}


def write_reports(out: Path, cases: Sequence[Case], outcomes: Sequence[Outcome], receipt: Receipt) -> None:
    texts = {
        "report.json": json.dumps(summary(outcomes, receipt), indent=1),
        "junit.xml": _junit(outcomes, receipt),
        "report.html": page(out, cases, outcomes, receipt),
    }
    for name, text in texts.items():
        save(out / name, (NOT_IN_XML.sub("\ufffd", text) + "\n").encode(), REPORTS[name])


def _junit(outcomes: Sequence[Outcome], receipt: Receipt) -> str:
    totals = {
        "name": "latebrake qa",
        "tests": str(len(outcomes)),
        "failures": str(sum(not outcome.passed for outcome in outcomes)),
        "errors": "0",
        "time": f"{sum(outcome.wall_s for outcome in outcomes):.3f}",
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals, timestamp=receipt.date)
    properties = SubElement(suite, "properties")
    for name, value in asdict(receipt).items():
        SubElement(properties, "property", name=name, value=value if isinstance(value, str) else json.dumps(value))
    for outcome in outcomes:
        names = {"name": outcome.name, "classname": outcome.folder, "file": outcome.file}
        tested = SubElement(suite, "testcase", names, time=str(outcome.wall_s))
        if outcome.failures:
            SubElement(tested, "failure", message=outcome.failures[0]).text = "\n".join(outcome.failures)
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode")

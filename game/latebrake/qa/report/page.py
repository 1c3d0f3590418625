"""report.html: one file that needs no other, and no script."""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from latebrake.qa.outcome import Outcome
from latebrake.qa.report.markup import Content, Markup, tag
from latebrake.qa.report.receipt import Receipt
from latebrake.qa.scenario import Scenario
from latebrake.qa.suite import Case
from latebrake.storage.paths import shipped

MAX_ROWS = 200  # of one scenario's checks; report.json has them all
MARKS = {True: "✓", False: "✗"}
VERDICTS = {True: "good", False: "bad"}
KEY = (
    ("band", "Bounds that must hold"),
    ("sometime", "Bounds to reach once"),
    ("stall", "Race frozen"),
    ("jump", "Teleport"),
    ("player", "Player (car 0)"),
)


def page(out: Path, cases: Sequence[Case], outcomes: Sequence[Outcome], receipt: Receipt) -> str:
    numbered = sorted(enumerate(outcomes), key=lambda pair: pair[1].passed)  # failures first
    links = [
        tag(f"a.{VERDICTS[outcome.passed]}", _mark(outcome.passed), outcome.folder, href=f"#s{number}")
        for number, outcome in numbered
    ]
    cards = [_card(number, cases[number].scenario, outcome, out) for number, outcome in numbered]
    body = [tag("nav", links, tag("a", "Receipt", href="#receipt")), tag("main", _key(), cards, _receipt(receipt))]
    template = shipped("qa/report/page.html").read_text(encoding="utf-8")
    return template.replace("<body></body>", tag("body", _header(outcomes, receipt), tag("div.columns", body)))


def _mark(passed: bool) -> Markup:
    return tag(f"span.mark.{VERDICTS[passed]}", MARKS[passed])


def _header(outcomes: Sequence[Outcome], receipt: Receipt) -> Markup:
    failed = sum(not outcome.passed for outcome in outcomes)
    checks = sum(len(outcome.checks) for outcome in outcomes)
    facts = f"{checks} checks · version {receipt.game} · {receipt.platform} · renderer: {receipt.renderer}"
    return tag(
        "header",
        tag("p.brand", "LateBrake QA", tag("span", receipt.date.replace("T", " ").replace("+00:00", " UTC"))),
        tag("h1", f"{failed} of {len(outcomes)} failed" if failed else f"{len(outcomes)} of {len(outcomes)} passed"),
        tag("p", facts),
        tag(
            "div.strip",
            (tag(f"a.{VERDICTS[each.passed]}", href=f"#s{at}", title=each.name) for at, each in enumerate(outcomes)),
        ),
    )


def _key() -> Markup:
    return tag("p.key", (tag("span", tag(f"i.{swatch}"), meaning) for swatch, meaning in KEY))


def _card(number: int, scenario: Scenario, outcome: Outcome, out: Path) -> Markup:
    race, rates = scenario.race, ", ".join(f"{fps:g}" for fps in scenario.fps)
    facts = [Path(outcome.file).name, Path(race.circuit).name, race.mode, f"{scenario.seconds:g} s", f"{rates} fps"]
    facts += [f"{race.cars} cars"] * (race.cars > 1)
    return tag(
        f"section.{VERDICTS[outcome.passed]}",
        tag("h2", _mark(outcome.passed), outcome.name),
        tag("p.facts", (tag("span", fact) for fact in facts)),
        tag("p.about", scenario.about),
        [tag("p.failure", failure) for failure in outcome.failures[:MAX_ROWS]],
        tag("div.figures", map(Markup, outcome.figures)),
        tag("div.shots", (_picture(out, name) for name in outcome.screenshots)),
        _checks(outcome),
        id=f"s{number}",
    )


def _picture(out: Path, name: str) -> Markup:
    return tag("img", src="data:image/png;base64," + base64.b64encode((out / name).read_bytes()).decode(), alt=name)


def _checks(outcome: Outcome) -> Markup:
    rows: list[Sequence[Content]] = [
        (_mark(check.passed), check.value, str(check.car), check.when, check.expected, check.seen)
        for check in outcome.checks[:MAX_ROWS]
    ]
    for run in outcome.runs[1:]:
        first = outcome.runs[0].state_hash
        when = f"at the end, at {run.fps:g} fps"
        rows.append((_mark(run.state_hash == first), "state_hash", "all", when, first[:12], run.state_hash[:12]))
    heads = tag("tr", (tag("th", head) for head in ("", "Value", "Car", "When", "Expected", "Seen")))
    table = tag("table", heads, (tag("tr", (tag("td", cell) for cell in row)) for row in rows))
    return tag("details", tag("summary", "Checks"), table, open=None if outcome.passed else "")


def _receipt(receipt: Receipt) -> Markup:
    return tag("section", tag("h2", "Receipt"), tag("dl", _receipt_lines(receipt)), id="receipt")


def _receipt_lines(receipt: Receipt) -> Iterator[Markup]:
    for name, value in asdict(receipt).items():
        lines = [f"{key}  {each}" for key, each in value.items()] if isinstance(value, dict) else value
        yield tag("dt", name.replace("_", " "))
        yield tag("dd", "\n".join(lines) if isinstance(lines, list) else str(lines))

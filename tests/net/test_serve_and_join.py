"""The two commands, in threads of this process, on loopback and with time running fast."""

import json
import queue
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from functools import partial
from types import SimpleNamespace

import click
import pytest

from latebrake.cli import latebrake
from latebrake.commands import join, serve
from latebrake.errors import BadInput
from latebrake.loop import RaceLoop
from latebrake.net import client, server
from latebrake.race.request import RaceRequest
from latebrake.replay import load_replay
from latebrake.replay.verification import verify

HASTE = 10


def run(line):
    latebrake.main(line.split(), standalone_mode=False)


def test_both_print_the_servers_result_and_end(monkeypatch, tmp_path):
    def clock():
        return HASTE * time.perf_counter()

    lines = queue.SimpleQueue()
    monkeypatch.setattr(click, "echo", lambda line, **_: lines.put(line))
    for command in (serve, join):
        monkeypatch.setattr(command, "time", SimpleNamespace(perf_counter=clock, sleep=lambda s: time.sleep(s / HASTE)))
    monkeypatch.setattr(server, "Server", partial(server.Server, clock=clock))
    monkeypatch.setattr(client, "Client", partial(client.Client, clock=clock))
    monkeypatch.setattr(client, "LOST_S", 600.0)
    monkeypatch.setattr(server, "SILENCE_S", 600.0)

    def guest():
        address, code = re.search(r"at (\S+) with the code (\w{6})$", lines.get(timeout=60)).groups()
        run(f"join {address} --code {code} --name Ada --headless --json")

    with ThreadPoolExecutor(1) as pool:
        joined = pool.submit(guest)
        step = serve._step
        monkeypatch.setattr(serve, "_step", lambda host: (joined.done() and joined.result(), step(host)))
        run(f"serve --bind 127.0.0.1 --port 0 --players 1 --races 1 --laps 1 --rivals 1 --json --record {tmp_path}/r")
        joined.result()
    one, other = json.loads(lines.get_nowait()), json.loads(lines.get_nowait())
    assert one == other
    assert [(car["name"], car["finished"]) for car in one["cars"]] == [("Ada", True), ("Comet", True)]
    assert verify(load_replay(tmp_path / "r")).verified


def test_each_switch_and_choice_of_race_asks_serve_for_the_same_race(monkeypatch):
    class Asked(Exception):
        pass

    def note(*arguments, **_):
        circuit, options = arguments[-2:]
        raise Asked(circuit.fingerprint, replace(options, autopilot=False))

    def asked_by(line):
        with pytest.raises(Asked) as asked:
            run(line)
        return asked.value.args

    monkeypatch.setattr(server, "Server", note)
    monkeypatch.setattr(RaceLoop, "of", note)
    lines = []
    for option in latebrake.commands["race"].params:
        if option.name in {each.name for each in fields(RaceRequest)} - {"autopilot"}:
            choices = [str(choice) for choice in getattr(option.type, "choices", ())]
            lines += [option.opts[0]] * option.is_flag + [f"{option.opts[0]} {last}" for last in choices[-1:]]
    assert "--mode pro" in lines
    for line in lines:
        assert asked_by(f"serve --bind 127.0.0.1 --circuit harbour {line}") == asked_by(
            f"race --headless --circuit harbour {line}"
        ), line


@pytest.mark.parametrize(
    ("options", "message"),
    [("--circuit pad", "no gates"), ("--players 12 --rivals 9", "cars in all"), ("--code=", "a code has from 1")],
)
def test_a_race_that_cannot_be_served_is_refused(options, message):
    with pytest.raises(BadInput, match=message):
        run(f"serve --bind 127.0.0.1 --port 0 {options}")

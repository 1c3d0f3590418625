"""Every later version must still open these files, with the same meaning."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from latebrake.career.cups import cups
from latebrake.career.profile import PROFILE, open_profile
from latebrake.career.progress import is_unlocked, medals_won, open_events
from latebrake.career.standings import cup_standings
from latebrake.cli import latebrake
from latebrake.driving.design import Paint
from latebrake.driving.setup import CarSetup
from latebrake.replay.ghost import GHOST
from latebrake.track.catalogue import load_circuit
from tests.career.finishes import EVENTS


def test_a_version_1_profile_opens_in_the_middle_of_its_cup(samples):
    profile = PROFILE.read(samples / "profile-1.json")
    assert (profile.credits, profile.car, profile.trophies) == (1786, CarSetup("bison", Paint.BLUE), {"club": 1})
    assert cup_standings(profile, cups()[2])[:3] == [("You", 11), ("Comet", 10), ("Viper", 8)]
    assert list(medals_won(profile).values()) == ["gold", "gold", "silver", "gold", "bronze", "gold"]
    assert EVENTS["national-harbour"] in open_events(profile)
    assert [is_unlocked(profile, reward) for reward in ("bison", Paint.RED, "lance")] == [True, True, False]
    assert (profile.records[0].circuit, profile.records[0].lap_s) == ("starter", 10.388)


def test_a_version_1_ghost_plays_from_the_starters_line(samples):
    ghost = GHOST.read(samples / "lap-1.ghost").ghost
    assert (ghost.circuit, ghost.lap_s) == ("starter", 10.388)
    assert tuple(ghost.track.views_at(0.0)[0].position)[:2] == pytest.approx((-28, -18), abs=5)
    assert ghost.track.views_at(ghost.lap_s / 2)[0].position.x > 20


def test_the_profile_command_shows_credits_cars_medals_and_best_laps(samples, home):
    profile = PROFILE.read(samples / "profile-1.json")
    standing = replace(profile.records[0], layout=load_circuit("starter").fingerprint)
    (home / "profile.json").write_bytes(PROFILE.encode(replace(profile, records=(standing,))))
    shown = json.loads(CliRunner().invoke(latebrake, ["profile", "--json"]).stdout)
    assert (shown["credits"], [car["model"] for car in shown["cars"]]) == (1786, ["kestrel", "wasp", "bison"])
    assert (len(shown["medals"]), shown["medals"]["club-stadium"]) == (6, "silver")
    text = CliRunner().invoke(latebrake, ["profile"]).stdout
    assert all(words in text for words in ("1,786", "bison", "silver", "Masters Cup: locked"))
    assert ("10.388" in text, shown["best_laps"][0]["lap_s"]) == (True, 10.388)


def test_showing_a_new_profile_and_racing_headless_write_none():
    for arguments in (["profile"], ["race", "--headless", "--laps", "2", "--rivals", "0"]):
        assert CliRunner().invoke(latebrake, arguments).exit_code == 0
    assert not open_profile().path.exists()

"""From launch to the results and back, as a player goes."""

import gc
from pathlib import Path

from panda3d.core import NodePath

from latebrake.replay import load_replay, verify
from latebrake.storage.paths import user_folder
from latebrake.ui.settings import Preferences, QuickRace
from tests.ui.player import FRAME_S


def remember(**choices):
    preferences = Preferences()
    preferences.change(quick_race=QuickRace(**choices))
    preferences.save()


def drive_to_the_results(game, drive):
    for _ in range(round(60 / FRAME_S)):
        if game.car.route.complete:
            break
        drive()
        game.play(FRAME_S)
    game.play(3, until=lambda: game.sees("Race again"))
    game.hold()
    game.lift()


def test_keys_lead_from_launch_through_a_race_and_its_replay_and_back(game):
    remember(circuit="starter")
    game.launch()
    game.select("Quick race")
    game.choose("Laps")
    game.press("Left", "Left", "Down", "Right", "Right")
    game.select("Start race")
    assert (game.race.plan.laps, len(game.race.cars)) == (1, 2)

    drive_to_the_results(game, game.drive_by_keys)
    timing = game.car.timing
    assert game.shell.top.focus == 0, "a key that was held over the line moved the menu"
    assert all(game.sees(f"{time:.3f}") for time in (*timing.sectors_s, timing.total_s))

    game.select("Watch replay")
    game.press("F5")
    [saved] = (user_folder() / "replays").iterdir()
    verdict = verify(load_replay(saved))
    assert verdict.verified, verdict
    game.press("Escape", "Escape")
    assert game.screen == "Title"
    game.select("Library", "Last replay")
    assert game.screen == "ReplayScreen"


def test_one_finger_leads_from_launch_through_a_race_and_back(game):
    remember(circuit="starter", laps=1, rivals=1)
    game.launch(touch=True)
    game.play(0.2)
    game.tap("Quick race")
    game.tap("Start race")
    game.tap("Tap to skip")
    drive_to_the_results(game, game.drive_by_finger)
    assert game.car.route.complete
    game.tap("Continue")
    game.tap("Settings")
    game.tap("Back")
    assert game.screen == "Title"


def test_driving_is_two_presses_from_launch(game):
    game.launch()
    game.press("Return", "Return")
    assert (game.race.circuit.name, game.car.entry.slot, len(game.race.cars)) == ("harbour", 4, 8)
    game.hold("w")
    assert game.sees("Accelerate")
    assert game.sees("Lift"), "the driving line is explained"
    game.play(5, until=lambda: game.car.motion.speed > 3)


def test_the_last_choices_are_there_at_the_next_launch(game):
    game.launch()
    game.select("Quick race")
    for label in ("Circuit", "Mode", "Laps"):
        game.choose(label)
        game.press("Right")
    game.press("Escape")
    game.launch()
    game.select("Quick race")
    assert game.sees("Maple")
    assert game.sees("Simulation")
    assert game.shell.settings.quick_race.laps == 4


def test_imported_circuits_can_be_chosen_and_a_broken_one_says_why(game):
    folder = user_folder() / "circuits"
    folder.mkdir()
    corners = ((0, 0), (300, 0), (360, 60), (300, 200), (0, 200), (-60, 100))
    points = ", ".join(f"{{ x = {x}, y = {y} }}" for x, y in corners)
    (folder / "zoë 赛车.toml").write_text(f'title = "Zoë \\u0001赛车 {"long " * 8}"\npoints = [{points}]', "utf-8")
    (folder / "torn.csv").write_text("0,0,5,5\n")
    game.launch()
    game.select("Quick race")
    game.press("Down", "Left", "Left", "Left", "Up", "Return")
    assert game.screen == "QuickRaceMenu"
    assert game.sees("Cannot be used")
    game.press("Down", "Right", "Up", "Return")
    assert game.race.circuit.title.startswith("Zoë")


def test_a_remembered_circuit_that_has_gone_gives_way_to_the_starter(game):
    remember(circuit="gone")
    game.launch()
    game.press("Return", "Return")
    assert game.race.circuit.name == "starter"


def test_a_long_load_shows_rising_progress(game):
    remember(circuit="mirage", rivals=0)
    game.launch()
    shares, show_progress = [], game.shell.show_progress
    game.shell.show_progress = lambda title, doing, share: (shares.append(share), show_progress(title, doing, share))
    game.press("Return", "Return")
    assert 0 < shares[0] < shares[-1] < 1
    assert game.race.time == -game.race.plan.countdown


def resident_bytes():
    return 4096 * int(Path("/proc/self/statm").read_text().split()[1])


def test_a_dozen_trips_to_a_race_leave_nothing_behind(game):
    base = game.base

    def trip():
        for name in ("enter", "enter", None, "escape", "arrow_up", "enter"):
            base.win.active = name is None  # one frame of each race is really drawn
            if name:
                base.messenger.send("place-down", [name])
                base.messenger.send("place-up", [name])
            game.shell.step(FRAME_S)
        assert game.screen == "Title", game.shell.screens

    def counts():
        gc.collect()
        return {
            "nodes": [len(root.find_all_matches("**")) for root in (base.render, base.render2d, base.dataRoot)],
            "node handles": sum(
                isinstance(thing, NodePath) for held in gc.get_objects() for thing in gc.get_referents(held)
            ),
            "regions and buffers": (base.win.get_num_display_regions(), base.graphicsEngine.get_num_windows()),
            "tasks": len(base.task_mgr.getAllTasks()),
            "handlers": sum(len(base.messenger.who_accepts(event)) for event in base.messenger.get_events()),
        }

    remember(rivals=1)
    game.launch(size=(64, 36))
    trip()
    before, memory = counts(), resident_bytes()
    for _ in range(12):
        trip()
    assert counts() == before, (before, counts())
    assert resident_bytes() < 1.05 * memory, (memory, resident_bytes())

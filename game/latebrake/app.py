"""The ways into the game: its menus, its editor, one race, or one picture of a race."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from latebrake.driving.motion import TICK
from latebrake.errors import BadInput
from latebrake.loop import RaceLoop
from latebrake.net.address import Address
from latebrake.race.events import Event
from latebrake.race.options import RaceOptions
from latebrake.race.race import Race
from latebrake.race.result import RaceResult
from latebrake.replay import Recorder
from latebrake.scene.render.window import save_screenshot
from latebrake.ui.screens.race import RaceScreen
from latebrake.ui.shell import Launch, Shell, open_shell
from latebrake.ui.watching import watch

__all__ = ["Launch", "edit_circuit", "picture_race", "play", "play_online", "play_race"]

WARM_UP_S = 2.0  # before a picture, shown frame by frame, so that the camera, smoke and messages are as in play


def play(launch: Launch) -> None:
    from latebrake.ui.home.title import Title

    shell = open_shell(launch)
    shell.home = Title
    shell.go_home()
    shell.run()


def edit_circuit(launch: Launch, name_or_file: str | None) -> None:
    """A circuit that cannot be read is refused before any window opens."""
    from latebrake.ui.editor.files import open_work
    from latebrake.ui.editor.screen import Editor
    from latebrake.ui.home.title import Title

    work = open_work(name_or_file)
    shell = open_shell(launch)
    shell.home = Title
    shell.show(Editor(shell, work))
    shell.run()


def play_race(launch: Launch, loop: RaceLoop, recorder: Recorder, options: RaceOptions) -> None:
    """Until the players leave or, on autopilot, until every car has finished."""
    shell = open_shell(launch)
    if options.autopilot:
        loop.after_tick.append(partial(_stop_when_over, shell, loop))
        if options.players > 1:
            watch(shell, loop, recorder)
        else:
            shell.show(RaceScreen(shell, loop, recorder, autopilot=True))
    elif options.players > 1:
        from latebrake.ui.split.join import JoinPage
        from latebrake.ui.split.meeting import Meeting
        from latebrake.ui.split.party import Series

        series = Series([options])
        shell.show(JoinPage(shell, options, lambda players: Meeting(shell, series, players).race(loop, recorder)))
    else:
        from latebrake.ui.career.own_race import OwnRace

        shell.show(OwnRace(shell, loop, recorder=recorder, fly_over=False))
    shell.run()


def _stop_when_over(shell: Shell, loop: RaceLoop, race: Race, _events: list[Event]) -> None:
    if race.is_over:
        loop.paused = True  # on this very tick, so that the result is that of a headless run
        shell.quit()


def play_online(
    launch: Launch, address: Address, code: str, name: str | None, autopilot: bool, show: Callable[[RaceResult], None]
) -> None:
    """Until the player leaves or, on autopilot, for one race or as many as the server's --races."""
    from latebrake.net.client import Client
    from latebrake.net.messages import Finish
    from latebrake.ui.online.session import Session

    def finished(finish: Finish) -> None:
        show(finish.result)
        if autopilot:
            session.return_to_lobby() if finish.races_left else session.end()

    def ended(trouble: str) -> None:
        troubles.append(trouble)
        shell.quit()

    shell, troubles = open_shell(launch), list[str]()
    client = Client(address, code, name or shell.settings.network.name, shell.settings.assists)
    session = Session(shell, client, ended, autopilot=autopilot, on_finish=finished)
    session.open_lobby()
    shell.run()
    if any(troubles):
        raise BadInput(troubles[0])


def picture_race(launch: Launch, loop: RaceLoop, seconds: float, path: Path) -> None:
    """Save the frame at this race time, or at the end of the race if that comes first."""
    shell = open_shell(launch)
    screen, panes = watch(shell, loop)
    race = loop.race
    while race.time < seconds - TICK / 2 and not race.is_over:
        events = loop.tick()
        if race.time > seconds - WARM_UP_S:
            screen.present(events, TICK)
        else:
            for pane in panes:
                pane.hud.note(loop.view() if events else pane.view, events, TICK)
    screen.refresh()
    shell.step(0.0)
    save_screenshot(shell.base, path)

"""A server's race as a `RaceLoop`, so that a window shows it as it shows any other."""

from collections import deque
from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple

from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.motion import TICK, TICK_RATE
from latebrake.loop import RaceLoop
from latebrake.net.datagrams import MOST_COMMANDS, Commands, Snapshot, SnapshotCodec, as_sent
from latebrake.net.errors import NetError, distrusting
from latebrake.net.messages import Finish, Progress, Start
from latebrake.net.pacing import Pacer
from latebrake.net.prediction import PredictedRace
from latebrake.net.served_race import PREDICTED
from latebrake.net.smoothing import Easing
from latebrake.race.events import EVERYONE, Event, EventKind
from latebrake.race.result import RaceResult
from latebrake.race.timing import Timing
from latebrake.race.view import RaceView

SEND_S = 3 * TICK  # so, at sixty frames a second, on every second one
REPEATED = 12  # commands that were in the datagrams before
MOST_AHEAD = TICK_RATE  # ticks past the last snapshot, where the race stands still
SAME_IMPACT_TICKS = TICK_RATE // 2


class Correction(NamedTuple):
    tick: int
    metres: float


class RemoteLoop(RaceLoop):
    """The player's commands come from `sources[seat]`, or else from the computer. Times are always the server's."""

    race: PredictedRace
    kind_of_race = PredictedRace

    def __init__(self, start: Start, send: Callable[[bytes], None], clock: Callable[[], float]) -> None:
        circuit, plan = start.race.load_circuit(), start.race.plan
        if not (circuit.course.has_laps and all(0 <= entry.slot < len(circuit.grid) for entry in plan.entries)):
            raise ValueError("the cars do not fit the circuit")
        super().__init__(circuit, plan)
        self.seat, self._number, self._send, self._clock = start.seat, start.number, send, clock
        self._codec = SnapshotCodec(self.race, start.number)
        if self._codec.cars[self.seat].shape != start.shape:
            raise NetError("the server runs another build of LateBrake")
        self.result: RaceResult | None = None
        self.is_away = False  # in a menu, so the server's autopilot drives
        self.awaits_hands = False  # back in a moving car, which the autopilot keeps until a control is touched
        self.corrections: deque[Correction] = deque(maxlen=1000)  # of the player's car
        self.snapshot_tick = -1
        self._snapshot: Snapshot | None = None  # not yet used
        self._pacer, self._easings = Pacer(), [Easing() for _ in plan.entries]
        self._official, self._news = [Timing() for _ in plan.entries], deque[Event](maxlen=1000)
        self._seen = dict.fromkeys(range(len(plan.entries)), RELEASED)  # what the server last saw each car do
        self._own: dict[int, Controls] = {}  # by tick
        self._unsent, self._unsent_s, self._impact_tick = 0, 0.0, -SAME_IMPACT_TICKS

    # From the server

    def take_snapshot(self, payload: bytes) -> bool:
        """Returns whether it was news."""
        snapshot = self._codec.unpack(payload, self.seat)
        if not snapshot or snapshot.tick <= self.snapshot_tick or self.result:
            return False
        if self.snapshot_tick < 0:
            self.awaits_hands = snapshot.tick > (self.race.plan.countdown + 1) * TICK_RATE
        self._snapshot, self.snapshot_tick = snapshot, snapshot.tick
        self._pacer.note_echo(snapshot.echo, snapshot.echo_tick)
        return True

    def take_progress(self, progress: Progress) -> None:
        for change in progress.changes:
            self._official[change.car] = change.applied_to(self._official[change.car])
        if not all(EVERYONE <= event.car < len(self._official) for event in progress.events):
            raise ValueError("an event is of no car")
        self._news += progress.events
        self._keep_official_times()

    def take_finish(self, finish: Finish) -> None:
        result = finish.result
        if sorted(car.position for car in result.cars) != list(range(1, len(self._official) + 1)):
            raise ValueError("the places are not those of the cars")
        for codec, packed in zip(self._codec.cars, finish.cars, strict=True):
            codec.load(codec.read(BytesIO(bytes.fromhex(packed))))
        self.race.settle()
        self.result, self._snapshot = result, None

    def _keep_official_times(self) -> None:
        for car, timing in zip(self.race.cars, self._official, strict=True):
            if car.timing != timing:
                car.timing.load(timing.state())

    # Frames

    def frame(self, dt: float) -> list[Event]:
        events: list[Event] = []
        with distrusting("a race"):
            for _ in range(self._ticks_due(dt)):
                events += self.tick()
            self._keep_official_times()
        for easing in self._easings:
            easing.fade(dt)
        self._unsent_s += dt
        if self._unsent_s >= SEND_S and not self.result:
            self._send_commands()
        events += self._news
        self._news.clear()
        return events

    def _ticks_due(self, dt: float) -> int:
        race = self.race
        if self.result:  # the computer drives everyone on, behind the results
            due = dt * TICK_RATE
        elif self.snapshot_tick < 0:
            return 0
        else:
            if self.snapshot_tick - race.ticks > MOST_AHEAD:  # after a stall, or on joining late
                race.ticks = self.snapshot_tick
            due = self._pacer.ticks_for(dt, self._clock(), race.ticks + self.blend)
            due = max(min(due, self.snapshot_tick + MOST_AHEAD - race.ticks), 0.0)
        ticks, part = divmod(self.blend + due, 1.0)
        self._owed_s = part * TICK
        return int(ticks)

    def tick(self, given: dict[int, Controls] | None = None) -> list[Event]:
        race, events = self.race, []
        if self._snapshot and self._snapshot.tick <= race.ticks:
            events = self._set_right(self._snapshot)
        car, given = race.cars[self.seat], {} if self.result else dict(self._seen)
        is_ours = not (self.result or self.is_away or car.route.complete)
        if is_ours and self.seat in self.sources:
            wanted = self.sources[self.seat](car)
            self.awaits_hands &= wanted == RELEASED
            if is_ours := not self.awaits_hands:
                given[self.seat] = wanted
        elif is_ours:
            del given[self.seat]
        commands = list(self._computer.commands(given))
        if is_ours:
            commands[self.seat] = self._own[race.ticks] = as_sent(commands[self.seat])
            self._unsent += 1
        events += [event for event in race.tick(commands) if event.kind in PREDICTED]
        if events and self._impacts(events):
            self._impact_tick = race.ticks
        return events

    def _set_right(self, snapshot: Snapshot) -> list[Event]:
        """Returns a blow that the prediction had missed, so that it is still heard."""
        race, seat, self._snapshot = self.race, self.seat, None
        before = [(body.transform, car.teleports) for car, body in zip(race.cars, race.bodies, strict=True)]
        for index, seen in snapshot.sightings.items():
            self._seen[index] = seen.controls._replace(recover=False)
        events = race.set_right(seat, snapshot, self._codec.cars, self._commands_at)
        if race.ticks - 1 not in self._own:
            self._seen[seat] = race.cars[seat].controls
        for car, body, easing, (was, teleports) in zip(race.cars, race.bodies, self._easings, before, strict=True):
            easing.absorb(was, body.transform) if car.teleports == teleports else easing.cut()
        error = before[seat][0].get_pos() - race.bodies[seat].transform.get_pos()
        self.corrections.append(Correction(race.ticks, error.length()))
        self._own = {tick: own for tick, own in self._own.items() if tick >= snapshot.tick - MOST_COMMANDS}
        return self._impacts(events)[:1] if race.ticks - self._impact_tick > SAME_IMPACT_TICKS else []

    def _commands_at(self, tick: int) -> list[Controls]:
        commands = list(self._seen.values())
        commands[self.seat] = self._own.get(tick) or self.race.cars[self.seat].controls
        return commands

    def _impacts(self, events: list[Event]) -> list[Event]:
        return [event for event in events if event.kind is EventKind.IMPACT and event.car == self.seat]

    def _send_commands(self) -> None:
        first = end = self.race.ticks
        while first - 1 in self._own and end - first < min(self._unsent + REPEATED, MOST_COMMANDS):
            first -= 1
        controls = [self._own[tick] for tick in range(first, end)]
        self._send(Commands(self._number, first, self._clock(), controls).pack())
        self._pacer.note_gap(self._unsent_s)
        self._unsent, self._unsent_s = 0, 0.0

    def view(self) -> RaceView:
        with distrusting("a race"):
            view = super().view()
        for car, easing in zip(view.cars, self._easings, strict=True):
            easing.apply(car)
            car.laps = len(car.timing.laps_s)
        if self.result:
            for car, final in zip(view.cars, self.result.cars, strict=True):
                car.place = final.position
        return view

    def pause(self) -> None:
        """The race goes on."""
        self.is_away = True

    def resume(self) -> None:
        self.is_away, self.awaits_hands = False, self.race.time > 0

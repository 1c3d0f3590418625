"""The sound of a race or a replay, from the seat of one car."""

from collections.abc import Sequence

from panda3d.core import NodePath

from latebrake.driving.damage import DAMAGING_HIT
from latebrake.driving.weather import Weather
from latebrake.race.events import Event, EventKind
from latebrake.race.plan import Entry
from latebrake.race.view import CarView
from latebrake.sound.mixer import Cue, Mixer
from latebrake.sound.voices import RIVAL_RANGE, Loop, OwnCar, Rain, RivalCar

UPDATE_S = 1 / 30
HEARD_RIVALS = 3
IMPACT_GAP_S = 0.2  # a scrape reports a hit on every tick

# One crossing can be a gate, a sector, a lap and the finish at once. Only the first of these is heard.
CUES = {
    EventKind.FINISH: Cue.FINISH,
    EventKind.OUT: Cue.MISSED_GATE,
    EventKind.DANGER: Cue.COUNT,
    EventKind.CRASHED: Cue.MISSED_GATE,
    EventKind.SPUN: Cue.MISSED_GATE,
    EventKind.BANKED: Cue.SECTOR,
    EventKind.LAP: Cue.LAP,
    EventKind.MISSED_GATE: Cue.MISSED_GATE,
    EventKind.RECOVERY: Cue.RECOVERY,
    EventKind.PENALTY: Cue.MISSED_GATE,
    EventKind.PIT: Cue.PIT,
    EventKind.SECTOR: Cue.SECTOR,
    EventKind.GATE: Cue.GATE,
}


class RaceMix:
    """The listener sits in the followed car and faces the way `camera` does.

    In split screen each player has one, with a `share` of the loudness. Only the first has countdown, rivals and rain.
    """

    def __init__(
        self,
        mixer: Mixer,
        entries: Sequence[Entry],
        camera: NodePath,
        share: float = 1.0,
        is_first: bool = True,
        weather: Weather = Weather.DRY,
    ) -> None:
        self._share, self._is_first, self._weather = share, is_first, weather
        self._mixer, self._entries, self._camera = mixer, entries, camera
        self._followed = 0
        self._elapsed_s = 0.0
        self._since_impact_s = IMPACT_GAP_S
        self._load_voices()

    def _load_voices(self) -> None:
        mixer = self._mixer
        self._manager = mixer.manager
        self._own = OwnCar(mixer, self._entries[self._followed], self._share)
        self._rivals = [RivalCar(mixer, entry) for entry in self._entries if self._is_first]
        self._rain = Rain(mixer) if self._is_first and self._weather is Weather.RAIN else None
        mixer.manager.audio_3d_set_listener_attributes(0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1)

    def follow(self, car: int) -> None:
        self.stop()
        self._followed = car
        self._own = OwnCar(self._mixer, self._entries[car], self._share)

    def update(self, views: Sequence[CarView], events: Sequence[Event], dt: float, paused: bool = False) -> None:
        """Call it every frame, also while paused, so that the loops can fade."""
        if not self._mixer.is_audible:
            return
        if self._manager is not self._mixer.manager:
            self._load_voices()
        if events:
            self._announce(events)
        self._elapsed_s += dt
        if self._elapsed_s < UPDATE_S:
            return
        dt, self._elapsed_s = self._elapsed_s, 0.0
        self._since_impact_s += dt
        if paused:
            for loop in self._loops():
                loop.fade()
        else:
            self._own.update(views[self._followed], dt)
            if self._is_first:
                self._place_rivals(views, dt)
            if self._rain:
                self._rain.update(views[self._followed])
        self._mixer.manager.update()

    def stop(self) -> None:
        """Release every loop. Sounds that play once run to their end."""
        for loop in self._loops():
            loop.stop()

    def _loops(self) -> list[Loop]:
        return [*self._own.loops, *(rival.loop for rival in self._rivals), *(self._rain.loops if self._rain else ())]

    def _place_rivals(self, views: Sequence[CarView], dt: float) -> None:
        seat = views[self._followed].position
        to_listener = self._camera.get_net_transform().get_norm_quat().conjugate()
        by_distance = sorted(((view.position - seat).length(), car) for car, view in enumerate(views))
        heard = 0
        for distance, car in by_distance:
            if car != self._followed and heard < HEARD_RIVALS and distance < RIVAL_RANGE and not views[car].is_out:
                heard += 1
                self._rivals[car].update(views[car], to_listener.xform(views[car].position - seat), dt)
            else:
                self._rivals[car].loop.fade()

    def _announce(self, events: Sequence[Event]) -> None:
        own = set()
        for kind, car, value in events:
            if kind is EventKind.COUNTDOWN and self._is_first:
                self._mixer.play(Cue.COUNT if value else Cue.GO)
            elif car == self._followed and kind is EventKind.IMPACT:
                self._hit(value)
            elif car == self._followed:
                own.add(kind)
        if cue := next((cue for kind, cue in CUES.items() if kind in own), None):
            self._mixer.play(cue)

    def _hit(self, speed: float) -> None:
        if speed >= DAMAGING_HIT:
            self._mixer.play(Cue.CRASH)
        elif self._since_impact_s >= IMPACT_GAP_S:
            self._mixer.play(Cue.BUMP, 0.3 + 0.7 * speed / DAMAGING_HIT)
        else:
            return
        self._since_impact_s = 0.0

"""Decides which message stands in the middle of the HUD, and for how long."""

from collections.abc import Callable, Sequence

from latebrake.race.events import EVERYONE, Event, EventKind
from latebrake.race.plan import Contest
from latebrake.race.view import RaceView
from latebrake.ui.hud import drift_board, elimination_board
from latebrake.ui.hud.calls import Call, countdown_call, penalty_call, trouble_call
from latebrake.ui.hud.pit_board import pit_call
from latebrake.ui.kit import theme, wording

CALL_S = 1.6
STUCK_S, STUCK_SPEED = 2.0, 1.0  # pressing on for this long without moving brings the offer of a recovery


class Announcer:
    """A spectator gets no advice. `on_news` is called when there is something to show at once."""

    def __init__(self, is_driving: bool, has_buttons: bool, on_news: Callable[[], None]) -> None:
        self._is_driving, self._has_buttons, self._on_news = is_driving, has_buttons, on_news
        self._announced: Call | None = None
        self._announced_s = self._stuck_s = 0.0

    def announce(self, call: Call, seconds: float = CALL_S) -> None:
        self._announced, self._announced_s = call, seconds
        self._on_news()

    def call(self, race: RaceView, seat: int) -> Call | None:
        """The most urgent."""
        car = race.cars[seat]
        if trouble := trouble_call(race, car):
            return trouble if self._is_driving else trouble._replace(offers_recovery=False)
        if at_stake := elimination_board.warning(race, seat) or drift_board.chain_call(car):
            return at_stake
        if self._announced_s > 0:
            return self._announced
        if self._is_driving and self._stuck_s > STUCK_S:
            return Call("Stuck?", theme.WHITE, offers_recovery=True)
        return pit_call(race, seat) if self._is_driving or car.pit_s else None

    def note(self, race: RaceView, seat: int, events: Sequence[Event], dt: float) -> None:
        car = race.cars[seat]
        self._announced_s -= dt
        pressing_on = car.throttle > 0 and not (car.handbrake or car.reversing) and race.time > 0
        self._stuck_s = self._stuck_s + dt if pressing_on and car.speed < STUCK_SPEED else 0.0
        for event in events:
            if news := _news(race, seat, event):
                self.announce(news, CALL_S * (1 + (car.finished or event.kind is EventKind.PENALTY)))
            elif event.car in (seat, EVERYONE):
                self._react(race, seat, event)

    def _react(self, race: RaceView, seat: int, event: Event) -> None:
        laps = race.cars[seat].laps
        match event.kind:
            case EventKind.COUNTDOWN if not race.plan.has_run_up:
                self.announce(countdown_call(event.value, self._has_buttons), CALL_S if event.value else CALL_S / 2)
            case EventKind.MISSED_GATE:
                self._on_news()
            case EventKind.LAP if laps + 1 == race.plan.laps_to_drive and laps > race.plan.has_run_up:
                self.announce(Call("Final lap", theme.WHITE))
            case EventKind.RECOVERY:
                self.announce(Call(f"+{event.value:.0f} seconds", theme.LOSS, "Recovery penalty"))
            case EventKind.PIT:
                self.announce(Call("Serviced", theme.GAIN, "Tyres, repairs and nitro"))
            case EventKind.FINISH:
                self.announce(Call("Finish", detail=wording.clock(race.total_s(seat))), 2 * CALL_S)


def _news(race: RaceView, seat: int, event: Event) -> Call | None:
    """What the stewards or the kind of event have to say, of any car."""
    if event.kind is EventKind.PENALTY:
        return penalty_call(race, event.car, seat)
    if race.plan.event is Contest.DRIFT and event.car == seat:
        return drift_board.news(race.cars[seat], event)
    return elimination_board.news(race, seat, event) if race.plan.event is Contest.ELIMINATION else None

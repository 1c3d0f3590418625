"""A player's place in a race on the server: the commands that wait for their ticks."""

from collections import deque

from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.motion import TICK_RATE
from latebrake.net.datagrams import Commands
from latebrake.net.errors import NetError

MOST_AHEAD = 2 * TICK_RATE
HOLD_TICKS = TICK_RATE // 2  # with no news, the last command is held this long, and then the autopilot drives


class Seat:
    def __init__(self, index: int, cars: int) -> None:
        self.index = index
        self.echo: tuple[float, int] | None = None  # when the latest commands were sent, and the tick that they met
        self.stalest = deque(other for other in range(cars) if other != index)  # whose whole state is due next
        self._waiting: dict[int, Controls] = {}
        self._late_presses: deque[Controls] = deque(maxlen=4)
        self._newest, self._held = -1, RELEASED
        self._until = -1  # the last tick for which the player drives

    def take(self, commands: Commands, tick: int) -> None:
        if self.echo and commands.sent_at < self.echo[0]:
            return  # overtaken by a later datagram, which repeats it
        self.echo = commands.sent_at, tick
        self._until = tick + HOLD_TICKS if commands.controls else -1
        for due, controls in enumerate(commands.controls, commands.first_tick):
            if self._newest < due <= tick + MOST_AHEAD:
                try:
                    self._keep(due, controls.clamped(), tick)
                except ValueError as error:
                    raise NetError("a control is not a number") from error

    def _keep(self, due: int, controls: Controls, tick: int) -> None:
        self._newest = due
        if due >= tick:
            self._waiting[due] = controls
            return
        self._held = controls
        if _is_press(controls):
            self._late_presses.append(controls)

    def controls(self, tick: int) -> Controls | None:
        """None leaves the car to the autopilot."""
        was_pressed = _is_press(self._held)
        self._held = self._waiting.pop(tick, self._held._replace(recover=False, shift=0))
        if self._late_presses and not was_pressed:  # a press lasts one tick, and is better late than lost
            late = self._late_presses.popleft()
            self._held = self._held._replace(recover=late.recover, shift=late.shift)
        return self._held if tick <= self._until else None


def _is_press(controls: Controls) -> bool:
    return bool(controls.recover or controls.shift)

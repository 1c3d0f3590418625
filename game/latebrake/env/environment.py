"""One car's race as steps, rewards and episodes."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike

from latebrake.api import BadInput, Controls, Event, Race, Telemetry, core_of
from latebrake.driving.motion import TICK_RATE
from latebrake.env.senses import OBSERVATION_SIZE, Observation, Senses

STEP_RATE = 10  # a second
STALL_M, STALL_S = 10.0, 10.0  # an episode is cut short when a car takes longer than this to get this much further
PRESSED = 0.5  # above which an action holds a button down
MAX_SEED = 2**31
INFO = ("t", "progress", "laps", "last_lap_s", "position", "finished", "missed_gate")


class LateBrakeEnv(gymnasium.Env[Observation, ArrayLike]):
    """`size` and `quality` are those of the frames. Any other option goes to `Race`, which is kept as `race`."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": STEP_RATE}  # noqa: RUF012 - as Gymnasium declares it

    def __init__(
        self,
        *,
        render_mode: str | None = None,
        size: str = "640x360",
        quality: str = "auto",
        rivals: int | None = 0,
        **options: Any,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BadInput(f"render_mode: expected rgb_array, found {render_mode!r:.40}")
        if options.get("players", 1) != 1 or options.get("autopilot"):
            raise BadInput("the environment drives one car, so it takes neither more players nor the autopilot")
        self.race = Race(rivals=rivals, **options)
        circuit = core_of(self.race).circuit
        if not circuit.course.has_laps:
            raise BadInput(f"{circuit.title} has no lap to make progress on; choose another circuit")
        self.render_mode = render_mode
        self.observation_space = Box(-1.0, 1.0, (OBSERVATION_SIZE,), np.float32)
        self.action_space = Box(-1.0, 1.0, (4,), np.float32)
        self._senses = Senses(circuit)
        self._camera = None
        if render_mode:
            from latebrake.env.camera import Camera

            self._camera = Camera(core_of(self.race), size, quality)
        self._first_seed = core_of(self.race).plan.seed if "seed" in options else None
        self._begin()

    def _begin(self) -> None:
        self._me = self.race.cars[0]
        self._milestone, self._milestone_s = self._me.progress, 0.0
        self._events: list[Event] = []

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Back to the grid. The seed is the race's; with none, the rivals are drawn anew."""
        if options:
            raise BadInput(f"reset takes no options; give {', '.join(options)} to gymnasium.make")
        seed, self._first_seed = self._first_seed if seed is None else seed, None
        super().reset(seed=seed)
        if seed is None and len(self.race.cars) > 1:
            seed = int(self.np_random.integers(MAX_SEED))
        self.race.restart(seed)
        self._begin()
        if self._camera:
            self._camera.cut()
        return self._senses.observe(self.race.cars[:]), _info(self._me)

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """The action is steering, pedal, nitro and handbrake. The reward is the metres gained."""
        controls, before = _controls(action), self._me
        self._events = [event for _ in range(TICK_RATE // STEP_RATE) for event in self.race.tick(controls)]
        cars = self.race.cars[:]
        self._me = me = cars[0]
        if me.progress >= self._milestone + STALL_M:
            self._milestone, self._milestone_s = me.progress, me.t
        reward = 0.0 if before.finished else me.progress - before.progress  # a finished car drives itself
        terminated = me.finished or me.missed_gate or me.recovery_attempts > 0
        truncated = not terminated and round(me.t - self._milestone_s, 3) >= STALL_S
        return self._senses.observe(cars), reward, terminated, truncated, _info(me)

    def render(self) -> Any:
        """Rows of RGB bytes from the top, or None with no `render_mode`."""
        return self._camera.shoot(core_of(self.race), self._events) if self._camera else None

    def close(self) -> None:
        if self._camera:
            self._camera.close()


def _controls(action: ArrayLike) -> Controls:
    values = np.asarray(action, dtype=float)
    if values.shape != (4,) or np.isnan(values).any():
        raise ValueError(f"an action is four numbers: steering, pedal, nitro and handbrake; found {action!r:.80}")
    steer, pedal, nitro, handbrake = values.tolist()
    return Controls(steer, throttle=pedal, brake=-pedal, handbrake=handbrake > PRESSED, nitro=nitro > PRESSED)


def _info(me: Telemetry) -> dict[str, Any]:
    return {name: getattr(me, name) for name in INFO}

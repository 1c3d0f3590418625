"""Where one person sits at the screen: their part of it, and what they hold."""

from dataclasses import dataclass

from latebrake.input.bindings import Action, Device
from latebrake.input.grip import Grip
from latebrake.scene.render.pane import WHOLE, Pane
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.plane import Plane
from latebrake.ui.shell import Shell


@dataclass(frozen=True)
class Place:
    """Someone alone has the whole window, and every device."""

    shell: Shell
    plane: Plane
    pane: Pane = WHOLE
    grip: Grip | None = None

    @classmethod
    def alone(cls, shell: Shell) -> "Place":
        return cls(shell, shell.plane)

    @property
    def is_shared(self) -> bool:
        return self.pane != WHOLE

    @property
    def room(self) -> Box:
        (left, top, width, height), box = self.pane, self.plane.box
        return Box(left * box.width, top * box.height, width * box.width, height * box.height)

    def keys_for(self, *actions: Action) -> tuple[str, ...]:
        shell = self.shell
        return (
            self.grip.labels(actions, shell.devices, shell.settings.bindings) if self.grip else shell.keys_for(*actions)
        )

    def rumble(self, strength: float, seconds: float) -> None:
        if not self.shell.settings.rumble:
            return
        if self.grip and self.grip.pad:
            self.grip.pad.rumble(strength, seconds)
        elif not self.grip and self.shell.device is Device.PAD:
            self.shell.devices.controllers.rumble(strength, seconds)

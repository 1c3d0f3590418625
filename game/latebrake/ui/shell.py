"""Owns the window: runs each frame, and hands input to the screen on top."""

import logging
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d.core import ClockObject, PythonTask

from latebrake import start_up
from latebrake.input.bindings import FULL_SCREEN, Action, Device
from latebrake.input.controller import Controller
from latebrake.input.devices import Devices, Press
from latebrake.loop import MAX_CATCH_UP_S
from latebrake.scene.render.capabilities import is_software, missing_for_high, tier_on
from latebrake.scene.render.quality import Quality
from latebrake.scene.render.window import idle_frame_s, open_window
from latebrake.sound.mixer import Mixer
from latebrake.sound.music import Music
from latebrake.ui.auto_quality import AutoQuality
from latebrake.ui.display import Display
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.plane import Plane
from latebrake.ui.overlays import PROGRESS_LAYER, Notices, draw_progress
from latebrake.ui.screen import Screen
from latebrake.ui.screen_stack import ScreenStack
from latebrake.ui.settings import Preferences, Settings

if TYPE_CHECKING:
    from latebrake.career.profile import Profile
    from latebrake.replay import Replay
    from latebrake.storage.store import Store

log = logging.getLogger(__name__)

FRAME_SORT = 10  # after Panda3D's input and events, and before it draws
HIDDEN_FRAME_S = 0.05  # nothing is drawn then, so nothing else would hold the loop back
MENU_FRAME_S = 1 / 60
SYNCED_MENU_FRAME_S = 1 / 250  # leaves the pace to vsync, unless the driver ignores that
STEPPED_DOWN = "Graphics are now on Low, to keep the game smooth."
NO_HIGH = "Graphics are on Low: High needs {}, which this graphics driver lacks."


@dataclass(frozen=True, slots=True)
class Launch:
    """How this run differs from the saved settings. None of it is saved."""

    size: tuple[int, int] | None = None
    quality: Quality | None = None
    vsync: bool | None = None
    touch: bool = False
    offscreen: bool = False
    android: bool = hasattr(sys, "getandroidapilevel")

    def settings(self) -> dict[str, Any]:
        given = {
            "quality": Quality.LOW if self.android else self.quality,
            "vsync": self.vsync,
            "fullscreen": False if self.size else None,
        }
        return {name: value for name, value in given.items() if value is not None}


def open_shell(launch: Launch) -> "Shell":
    """Open the window, which a process can do once. Raises BadInput if there is no display."""
    preferences = Preferences(**launch.settings())
    base = open_window(launch.size, offscreen=launch.offscreen, vsync=preferences.settings.vsync)
    start_up.settle()
    return Shell(base, launch, preferences)


class Shell(ScreenStack, DirectObject):
    """`show` a screen, then call `run`, or `step` for each frame."""

    def __init__(self, base: ShowBase, launch: Launch, preferences: Preferences) -> None:
        super().__init__()
        self.base, self.launch, self._preferences = base, launch, preferences
        self.touch = launch.touch or launch.android
        self.device = Device.TOUCH if self.touch else Device.KEYBOARD  # the one last used
        self._controller: Controller | None = None
        self.home: Callable[[Shell], Screen] | None = None  # where leaving a race leads; with none, the game ends
        self.home_row = ""  # the label of its row that was left, to come back to
        self.last_replay: Replay | None = None
        self.running = True
        self.display = Display(base.win, self.interrupt)
        self.plane = Plane(base)
        self.notices = Notices(self.plane)
        self.devices = Devices(base, self, launch.android)
        self.mixer = Mixer()
        self.music = Music(self.mixer)
        self._stores: list[Store[Any]] = [preferences.store]
        self.auto_quality = AutoQuality(partial(idle_frame_s, base))
        is_synced = self.settings.vsync and not is_software(base.win.get_gsg())
        self._menu_frame_s = SYNCED_MENU_FRAME_S if is_synced else MENU_FRAME_S
        self._dt: float | None = None
        self._apply_settings()
        self._choose_tier()
        base.userExit = self.quit  # type: ignore[method-assign]
        self.add_task(self._frame, "shell", sort=FRAME_SORT)

    # Screens

    def go_home(self, *menus: Screen) -> None:
        """Open the home screen, and these over it."""
        if self.home:
            self.show(self.home(self))
            for menu in menus:
                self.push(menu)
        else:
            self.quit()

    def quit(self) -> None:
        self.running = False

    def _save(self) -> None:
        """The settings, and whatever could not be written when it was earned."""
        self._preferences.save()
        for store in self._stores:
            store.flush()

    # Frames

    def run(self) -> None:
        """Play in real time. Only here are frames capped or judged, so a benchmark or a picture never is."""
        try:
            while self.running:
                began = time.perf_counter()
                self.step()
                self._pace(time.perf_counter() - began)
        finally:
            self.close()

    def _pace(self, frame_s: float) -> None:
        is_on_trial = self.settings.quality is Quality.AUTO and self.tier is Quality.HIGH
        if not is_on_trial or self.display.is_away or self.display.is_hidden:
            self.auto_quality.forget()
        elif self.auto_quality.note_frame(frame_s):
            self._step_down()
        least_s = HIDDEN_FRAME_S if self.display.is_hidden else self._menu_frame_s * self.top.is_idle()
        if frame_s < least_s:
            time.sleep(least_s - frame_s)

    def _step_down(self) -> None:
        self._choose_tier()
        self._warn(STEPPED_DOWN)
        for _ in range(2):  # build the new scene, and compile its shaders, with the race's clock stopped
            self.step(0.0)

    def step(self, dt: float | None = None) -> None:
        """Take input, advance by `dt` seconds or by the clock's, and draw."""
        self._dt = dt
        self.base.task_mgr.step()

    def close(self) -> None:
        self._close_down_to(0)
        self.music.stop()
        self.devices.destroy()
        self.display.ignore_all()
        self.remove_all_tasks()
        self.plane.root.remove_node()

    def _frame(self, _task: PythonTask) -> int:
        if not self.running:
            return PythonTask.DS_cont
        if (size := self.display.size) != self.plane.size:
            self.plane.resize(size)
            self._refresh()
        dt = min(ClockObject.get_global_clock().dt, MAX_CATCH_UP_S) if self._dt is None else self._dt
        self.devices.poll(dt)
        self.mixer.keep_device(dt)
        self._advance_screens(dt)
        self.music.update(None if self.display.is_away or self.display.is_hidden else self._music_wanted(), dt)
        for store in self._stores:
            for notice in store.take_notices():
                self.notices.add(notice)
        self.notices.frame(dt)
        return PythonTask.DS_cont

    def show_progress(self, title: str, doing: str, share: float) -> None:
        """Draw a loading picture now, before a step that blocks."""
        canvas = Canvas(self.plane, PROGRESS_LAYER)
        draw_progress(canvas, title, doing, share)
        self.base.graphicsEngine.render_frame()
        self.base.graphicsEngine.flip_frame()
        canvas.destroy()

    def _refresh(self) -> None:
        self.notices.draw()
        for screen in self.screens:
            screen.refresh()

    # What is stored

    @property
    def settings(self) -> Settings:
        return self._preferences.settings

    def change_settings(self, **fields: Any) -> None:
        """They are saved when a screen closes or the window loses the focus."""
        self._preferences.change(**fields)
        self._apply_settings()
        if "quality" in fields:
            self._choose_tier()
        self._refresh()

    @cached_property
    def profile(self) -> "Store[Profile]":
        """The career's store. Its notices are shown to the player."""
        from latebrake.career.profile import open_profile

        self._stores.append(store := open_profile())
        return store

    def _apply_settings(self) -> None:
        settings = self.settings
        self.devices.configure(settings.bindings, settings.wheel)
        self.mixer.set_volumes(
            settings.master_volume, settings.engine_volume, settings.effects_volume, settings.music_volume
        )
        self.display.set_fullscreen(settings.fullscreen and not self.launch.android)  # a phone always is

    def _choose_tier(self) -> None:
        """`tier` is what scenes are drawn with: `low` or `high`."""
        driver, wanted = self.base.win.get_gsg(), self.settings.quality
        is_too_slow = wanted is Quality.AUTO and self.auto_quality.has_stepped_down
        self.tier = Quality.LOW if is_too_slow else tier_on(driver, wanted)
        if wanted is Quality.HIGH and (missing := missing_for_high(driver)):
            self._warn(NO_HIGH.format(" and ".join(missing)))

    @property
    def msaa(self) -> int:
        """The samples that scenes are drawn with."""
        return self.settings.samples(self.tier, is_software=is_software(self.base.win.get_gsg()))

    def _warn(self, notice: str) -> None:
        log.warning(notice)
        if not self.launch.offscreen:  # where it would only spoil a picture
            self.notices.add(notice)

    # Input

    def keys_for(self, *actions: Action) -> tuple[str, ...]:
        """The label of each action's first binding on the device in use."""
        if self.device is Device.TOUCH:
            return ()
        table = self.settings.bindings.table(self.device)
        return tuple(self.devices.label(self.device, name) for action in actions for name in table[action][:1])

    def is_bound(self, press: Press, action: Action) -> bool:
        return press.name in self.settings.bindings.table(press.device)[action]

    def press(self, press: Press) -> None:
        if self.display.is_away and press.controller:
            return  # a pad reaches every program, in front or not
        if not (self.touch and press.name == "escape"):  # which is a phone's back button
            self._use(press.device, press.controller)
        if press.name == FULL_SCREEN:
            self.change_settings(fullscreen=not self.settings.fullscreen)
        else:
            self.top.press(press)

    def click(self, x: float, y: float) -> None:
        self._use(Device.TOUCH if self.touch else Device.KEYBOARD)
        self.top.click(x / self.plane.scale, y / self.plane.scale)

    def hover(self, x: float, y: float) -> None:
        self.top.hover(x / self.plane.scale, y / self.plane.scale)

    def interrupt(self) -> None:
        self.devices.release_all()
        if self.screens:
            self.top.interrupt()
        self._save()  # a phone may end a game in the background without warning

    def tell(self, notice: str) -> None:
        self.notices.add(notice)

    def _use(self, device: Device, controller: Controller | None = None) -> None:
        if (device, controller) != (self.device, self._controller):
            self.device, self._controller = device, controller
            self._refresh()

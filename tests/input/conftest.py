import pytest

from latebrake.input.controllers import Controllers
from latebrake.input.sdl_loading import open_sdl


class Desk(Controllers):
    """The game's controllers, with no game."""

    def __init__(self):
        self.sticks, self.news, self.each_frame = [], [], []
        super().__init__(open_sdl(), lambda: self.news.append("unplugged"), self.news.append)

    def step(self):
        self.poll()
        for job in self.each_frame:
            job()

    def plug(self, kind, *arguments, **named):
        self.sticks.append(kind(self.step, *arguments, **named))
        self.step()
        return self.sticks[-1]


@pytest.fixture
def desk():
    desk = Desk()
    yield desk
    desk.close()
    for stick in desk.sticks:
        stick.destroy()

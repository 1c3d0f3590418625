"""The library, and its list of each kind."""

from functools import partial

from latebrake.input.bindings import Nav
from latebrake.sound.mixer import Cue
from latebrake.storage.shared_folder import shared_folder
from latebrake.ui.editor.screen import Editor
from latebrake.ui.editor.sketch import Sketch
from latebrake.ui.editor.work import Work, unsaved_works
from latebrake.ui.home.library.cards import draw_folder, draw_item
from latebrake.ui.home.library.folder import folder_row, make_folder
from latebrake.ui.home.library.item_menu import ItemMenu
from latebrake.ui.home.library.shelves import Content, Item, Shelf, items_on
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Choice, Link, Row
from latebrake.ui.menu import Menu
from latebrake.ui.page import Hint
from latebrake.ui.screens.replay import ReplayScreen
from latebrake.ui.shell import Shell

PAGE = 7  # items
LOOK_AGAIN_S = 1.0
ABOUT = {
    Shelf.CIRCUITS: "Built in, imported, or taken from a map.",
    Shelf.GHOSTS: "Your best laps, and other people's.",
    Shelf.REPLAYS: "Races that you saved, and other people's.",
}
WHEN_EMPTY = {Shelf.GHOSTS: "Drive a clean lap to make one.", Shelf.REPLAYS: "Choose Save while you watch a replay."}


class LibraryMenu(Menu):
    title = "Library"

    def open(self) -> None:
        super().open()
        make_folder(self.shell, shared_folder())
        self._unsaved = unsaved_works()[:1]

    def rows(self) -> list[Row]:
        last_replay = Button("Last replay", self._watch_last, about="Your last race, kept until you quit.")
        return [
            *[last_replay] * bool(self.shell.last_replay),
            *(Link(shelf, partial(self._browse, shelf), about=ABOUT[shelf]) for shelf in Shelf),
            Button("New circuit", partial(self._edit, Work(Sketch())), about="Draw one, and drive it at once."),
            *(
                Button("Unsaved circuit", partial(self._edit, work), about=f"Go on editing {work.sketch.title}.")
                for work in self._unsaved
            ),
            folder_row(self.shell),
        ]

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        draw_folder(canvas, room)

    def _browse(self, shelf: Shelf) -> None:
        self.shell.push(Browser(self.shell, shelf))

    def _watch_last(self) -> None:
        assert self.shell.last_replay
        self.shell.show(ReplayScreen(self.shell, self.shell.last_replay, way_back=[self]))

    def _edit(self, work: Work) -> None:
        self.shell.show(Editor(self.shell, work))


class Browser(Menu):
    """It notices files as they come and go, and reads those on its page, one each frame."""

    subtitle = LibraryMenu.title

    def __init__(self, shell: Shell, shelf: Shelf) -> None:
        super().__init__(shell)
        self.title = self._shelf = shelf
        self._items: list[Item] = []
        self._contents: dict[Item, Content] = {}
        self._page, self._unseen_s = 0, 0.0

    def set_on_top(self, on_top: bool) -> None:
        super().set_on_top(on_top)
        if on_top:
            self._look()

    def frame(self, dt: float) -> None:
        if self.shell.top is self:
            self._unseen_s += dt
            if self._unseen_s > LOOK_AGAIN_S:
                self._look()
            shown = self._shown()
            if unread := [item for item in shown[self.focus :] + shown if item not in self._contents]:
                self._read(unread[0])
        super().frame(dt)

    def rows(self) -> list[Row]:
        rows: list[Row] = [
            Button(item.label, partial(self._open, item), "Cannot be used" if self._is_bad(item) else item.origin)
            for item in self._shown()
        ]
        if not rows:
            rows.append(Row("None yet", about=WHEN_EMPTY.get(self._shelf, ""), enabled=False))
        if (pages := self._pages()) > 1:
            rows.append(
                Choice("Page", {page: f"{page + 1} of {pages}" for page in range(pages)}, self._page, self._turn)
            )
        return [*rows, folder_row(self.shell)]

    def hints(self, focused: Row) -> list[Hint]:
        hints = super().hints(focused)
        if self._pages() > 1 and self._focused():
            hints.insert(1, Hint(self.keys_for(Nav.LEFT, Nav.RIGHT), "Page"))
        return hints

    def navigate(self, step: Nav) -> None:
        if step in (Nav.LEFT, Nav.RIGHT) and self._focused() and self._pages() > 1:
            self.shell.mixer.play(Cue.MOVE)
            self._turn((self._page + (1 if step is Nav.RIGHT else -1)) % self._pages())
        else:
            super().navigate(step)

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        if not (item := self._focused()):
            draw_folder(canvas, room)
        elif item in self._contents:
            draw_item(canvas, item, self._contents[item], room)

    def _pages(self) -> int:
        return max(-(-len(self._items) // PAGE), 1)

    def _shown(self) -> list[Item]:
        return self._items[self._page * PAGE :][:PAGE]

    def _focused(self) -> Item | None:
        return next(iter(self._shown()[self.focus :]), None)

    def _is_bad(self, item: Item) -> bool:
        return item in self._contents and not self._contents[item].circuit

    def _look(self) -> None:
        """The focus stays with its file."""
        self._unseen_s, items = 0.0, items_on(self._shelf)
        if items == self._items:
            return
        focused, before = self._focused(), len(self.rows()) if self._items else None
        self._items = items
        places = [
            at for at, item in enumerate(items) if focused and (item.label, item.path) == (focused.label, focused.path)
        ]
        if places:
            self._page, self.focus = divmod(places[0], PAGE)
        elif focused or before is None:
            self._page = min(self._page, self._pages() - 1)
            self.focus = min(self.focus, max(len(self._shown()) - 1, 0))
        else:
            self._page = min(self._page, self._pages() - 1)
            self.focus += len(self.rows()) - before
        self.refresh()

    def _turn(self, page: int) -> None:
        was_on_an_item, before = self._focused() is not None, len(self._shown())
        self._page = page
        shown = len(self._shown())
        self.focus = min(self.focus, shown - 1) if was_on_an_item else self.focus + shown - before
        self.refresh()

    def _read(self, item: Item) -> Content:
        if item not in self._contents:
            shown = self._shown()  # only these are kept: a replay may be large
            self._contents = {each: self._contents[each] for each in shown if each in self._contents}
            self._contents[item] = item.read()
            self.refresh()
        return self._contents[item]

    def _open(self, item: Item) -> None:
        self.shell.push(ItemMenu(self.shell, item, self._read(item)))

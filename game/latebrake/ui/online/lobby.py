"""Where players wait for a race: how to join, what is next, and who is there."""

from latebrake.net.errors import plain
from latebrake.net.messages import NAME_LETTERS, Lobby
from latebrake.net.server import Server
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.rows import Button, Link, Row
from latebrake.ui.menu import Menu
from latebrake.ui.online.connection import Connection
from latebrake.ui.screens import tables

MOST_ADDRESSES = 3
COLUMN = 90


class LobbyMenu(Menu):
    title = "Lobby"
    back_label = "Leave"

    def __init__(self, session: Connection) -> None:
        super().__init__(session.shell)
        self._session, self._client, hosting = session, session.client, session.hosting
        self._addresses = hosting.address.to_share()[:MOST_ADDRESSES] if hosting else [self._client.address]
        self._shown: object = None
        self._is_ready = False

    def frame(self, dt: float) -> None:
        if (state := (lobby := self._client.lobby, self._is_racing)) != self._shown:
            self._shown = state
            self.refresh()
        if lobby and not self._is_ready and not self._asks_if_ready:
            self._set_ready(True)
        super().frame(dt)

    @property
    def _asks_if_ready(self) -> bool:
        lobby = self._client.lobby
        return bool(lobby and not (lobby.has_host or lobby.waits_until_full or self._session.autopilot))

    @property
    def _is_racing(self) -> bool:
        client = self._client
        return bool((client.loop and not client.finish) or (client.lobby and client.lobby.is_racing))

    def rows(self) -> list[Row]:
        if hosting := self._session.hosting:
            return [
                Button("Start race", lambda: hosting.ask(Server.start), enabled=not self._is_racing, leads=True),
                Link("Choose race", self._session.choose_race),
                Button("Close lobby", self._session.end),
            ]
        label = "Not ready" if self._is_ready else "Ready"
        ready = Button(label, lambda: self._set_ready(not self._is_ready), leads=not self._is_ready)
        return [*[ready] * self._asks_if_ready, Button("Leave", self._session.end)]

    def back(self) -> None:
        """A host's way out closes the lobby on everyone, so it takes a second press."""
        if self._session.hosting and self.focus != len(self.rows()) - 1:
            self.focus = len(self.rows()) - 1
        else:
            self._session.end()

    def _set_ready(self, is_ready: bool) -> None:
        self._is_ready = is_ready
        self._client.say_ready(is_ready)

    def _status(self, lobby: Lobby | None) -> str:
        if not lobby:
            return "Connecting"
        if self._is_racing:
            return "Waiting for the race to end"
        if lobby.has_host:
            return "You are the host" if self._session.hosting else "Waiting for the host"
        if lobby.waits_until_full and len(lobby.members) < lobby.seats:
            return f"Waiting for {lobby.seats - len(lobby.members)} more"
        return "It starts when all are ready"

    def draw(self, canvas: Canvas) -> None:
        if self.shell.screens[0] is self:  # joined from the command line, so there is no title behind it
            canvas.box(canvas.area.inset(-theme.XL), theme.faded(theme.MUTED, 0.3))
        super().draw(canvas)

    def draw_title(self, canvas: Canvas) -> float:
        lobby, left, width = self._client.lobby, theme.XL + theme.M, self.column_width - 2 * theme.M
        self.subtitle = self._status(lobby)
        facts = [("Address", str(address)) for address in self._addresses] + [("Code", self._client.code)]
        y = tables.draw_facts(canvas, facts, Box(left, super().draw_title(canvas) - theme.S, width, 0)) + theme.L
        if lobby:
            y = canvas.text(plain(lobby.circuit, 60), left, y, theme.HEADING, fit=width).bottom + theme.S
            widgets.paragraph(canvas, plain(" · ".join(lobby.facts), 200), Box(left, y, width, 2 * theme.L))
        return y + 2 * theme.L + theme.S

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        if not (lobby := self._client.lobby):
            return
        heading = f"Players {len(lobby.members)} / {lobby.seats}"
        boxes = tables.draw_frame(canvas, room, len(lobby.members), heading, ("", "Ping"), COLUMN)
        for member, box in zip(lobby.members, boxes, strict=True):
            colour = theme.WHITE
            if member.name == self._client.name:
                widgets.panel(canvas, box.inset(-12, 1), theme.WHITE)
                colour = theme.INK
            name, ping = plain(member.name, NAME_LETTERS), f"{member.ping_ms} ms"
            canvas.text(name, box.left, box.y, theme.LABEL, colour, fit=box.width - 2 * COLUMN)
            canvas.text("Ready" * member.is_ready, box.right - COLUMN, box.y, theme.CAPTION, colour, Align.RIGHT)
            canvas.text(ping, box.right, box.y, theme.TIME, colour, Align.RIGHT, COLUMN)

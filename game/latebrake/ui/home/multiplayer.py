"""The ways to race other people: at one screen, or by hosting or joining a lobby."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from latebrake.errors import BadInput
from latebrake.net.address import EVERY_ADDRESS, THIS_COMPUTER, Address
from latebrake.net.client import Client
from latebrake.net.door import checked_code, new_code
from latebrake.net.errors import plain
from latebrake.net.hosting import Hosting
from latebrake.net.messages import CODE_LETTERS, NAME_LETTERS
from latebrake.net.server import Server
from latebrake.ui.home.network_race_choice import RaceChoice
from latebrake.ui.home.split_menu import SplitMenu
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Choice, Link, Row
from latebrake.ui.menu import Menu
from latebrake.ui.network_choices import MOST_RECENT
from latebrake.ui.online.prompt import Prompt
from latebrake.ui.online.session import Session
from latebrake.ui.screens.circuit_card import card_box
from latebrake.ui.shell import Shell

OPEN_TO = {True: "The network", False: "This computer"}


class _OnlineMenu(Menu):
    trouble = ""  # why the last attempt failed

    def keep(self, **fields: Any) -> None:
        self.shell.change_settings(network=replace(self.shell.settings.network, **fields))

    def typed_row(self, label: str, text: str, most: int, accept: Callable[[str], None], about: str) -> Row:
        page = partial(Prompt, self.shell, label, text, most, accept)
        return Button(label, lambda: self.shell.push(page()), text or "Type it in", about=about)

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        if self.trouble:
            widgets.note_card(canvas, card_box(room), wording.sentence(self.trouble), "Not connected", theme.LOSS)


class MultiplayerMenu(_OnlineMenu):
    title = "Multiplayer"

    def rows(self) -> list[Row]:
        shell, name = self.shell, self.shell.settings.network.name
        split = Link("Split screen", lambda: shell.push(SplitMenu(shell)), about="Two to four race at this screen.")
        return [
            *[split] * (not shell.touch),
            Link(
                "Join a race",
                lambda: shell.push(JoinMenu(shell)),
                about="Over the network. You need the host's address and code.",
            ),
            Link(
                "Host a race",
                lambda: shell.push(HostMenu(shell)),
                about="Up to twelve race over the network, and you pick where.",
            ),
            self.typed_row("Your name", name, NAME_LETTERS, self._rename, "The others in a network race see it."),
        ]

    def _rename(self, name: str) -> None:
        self.keep(name=plain(name, NAME_LETTERS) or self.shell.settings.network.name)


class JoinMenu(_OnlineMenu):
    title = "Join a race"

    def __init__(self, shell: Shell, address: str = "", code: str = "", trouble: str = "") -> None:
        super().__init__(shell)
        self._address = address or next(iter(shell.settings.network.recent), "")
        self._code, self.trouble = code, trouble
        self._focus_on_what_is_missing()

    def _focus_on_what_is_missing(self) -> None:
        self.focus = 1 if not self._address else 2 if not self._code else 0

    def rows(self) -> list[Row]:
        return [
            Button("Join", self._join, enabled=bool(self._address and self._code), leads=True),
            self.typed_row("Address", self._address, 260, self._set_address, "As the host's lobby shows it."),
            self.typed_row("Code", self._code, CODE_LETTERS, self._set_code, "As the host's lobby shows it."),
            *[
                Button(address, partial(self._use_recent, address), "Recent", about="You have raced there before.")
                for address in self.shell.settings.network.recent[:MOST_RECENT]
            ],
        ]

    def _set_address(self, text: str) -> None:
        self._use_recent(str(Address.parse(text)))

    def _use_recent(self, address: str) -> None:
        self._address = address
        self._focus_on_what_is_missing()

    def _set_code(self, text: str) -> None:
        self._code = checked_code(text)
        self._focus_on_what_is_missing()

    def _join(self) -> None:
        shell, settings = self.shell, self.shell.settings
        shell.show_progress(self._address, "Connecting", 0.3)
        try:
            client = Client(Address.parse(self._address), self._code, settings.network.name, settings.assists)
        except BadInput as error:
            self.trouble = str(error)
            return

        def come_back(trouble: str) -> None:
            shell.go_home(
                MultiplayerMenu(shell), *[JoinMenu(shell, self._address, self._code, trouble)] * bool(trouble)
            )

        Session(shell, client, come_back).open_lobby()


class HostMenu(_OnlineMenu):
    title = "Host a race"

    def rows(self) -> list[Row]:
        choices = self.shell.settings.network
        return [
            Button(
                "Open lobby",
                self._open,
                about="Others can join until you close it. Traffic is not encrypted.",
                leads=True,
            ),
            Choice(
                "Open to",
                OPEN_TO,
                choices.open_to_others,
                lambda is_open: self.keep(open_to_others=is_open),
                about="Either way, joining takes the code.",
            ),
            self.typed_row("Port", str(choices.port), 5, self._set_port, "One number serves both TCP and UDP."),
        ]

    def _set_port(self, text: str) -> None:
        if not (text.isdecimal() and 0 < int(text) < 65536):
            raise BadInput("a port is a number from 1 to 65535")
        self.keep(port=int(text))

    def _open(self) -> None:
        shell, choices = self.shell, self.shell.settings.network
        address = Address(EVERY_ADDRESS if choices.open_to_others else THIS_COMPUTER, choices.port)
        try:
            server = Server(address, new_code(), *RaceChoice(shell).remembered(), has_host=True)
        except BadInput as error:
            self.trouble = str(error)
            return
        hosting = Hosting(server)
        try:
            client = Client(Address(THIS_COMPUTER, choices.port), hosting.code, choices.name, shell.settings.assists)
        except BadInput as error:
            hosting.close()
            self.trouble = str(error)
            return

        def come_back(trouble: str) -> None:
            shell.go_home(menu := MultiplayerMenu(shell))
            menu.trouble = trouble

        def choose_race() -> None:
            shell.push(RaceChoice(shell, lambda *race: hosting.ask(lambda server: server.choose(*race))))

        Session(shell, client, come_back, hosting, choose_race=choose_race).open_lobby()

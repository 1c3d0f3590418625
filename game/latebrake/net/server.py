"""The server: a lobby, and one race after another. It never waits for a player. Call `step` about once a tick."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from latebrake.arithmetic import clamp
from latebrake.driving.assists import ALL_ASSISTS
from latebrake.errors import BadInput
from latebrake.net.address import MOST_PLAYERS, Address
from latebrake.net.datagrams import MOST_DATAGRAM, Commands, seal, token_of, unseal
from latebrake.net.door import Caller, Door, send_away
from latebrake.net.errors import NetError, plain
from latebrake.net.line_up import facts_of, plan_with
from latebrake.net.messages import (
    NAME_LETTERS,
    Finish,
    Hello,
    Lobby,
    Member,
    Ping,
    Ready,
    Welcome,
    encode,
    from_client,
)
from latebrake.net.player import Player
from latebrake.net.served_race import ServedRace
from latebrake.race.options import RaceOptions
from latebrake.race.result import RaceResult, result_of
from latebrake.rival.roster import RIVALS
from latebrake.storage.names import numbered
from latebrake.track.circuit import Circuit

PING_S = 1.0
SILENCE_S = 30.0  # after which a player has dropped out; loading a long circuit must fit in it
REPLACEABLE_S = 3.0  # of silence in a race, after which the same name may take the seat over
LOADING_S = 20.0  # that a race waits for the slowest to load it
DESERTED_S = 60.0  # after which a race that everyone has left is ended
DATAGRAMS_A_STEP = 256

log = logging.getLogger(__name__)


class Server:
    """With `has_host`, only `start` starts a race. Otherwise one starts when all are ready, and `players` are there."""

    def __init__(
        self,
        address: Address,
        code: str,
        circuit: Circuit,
        options: RaceOptions,
        *,
        players: int | None = None,
        races: int | None = None,
        has_host: bool = False,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self._wanted, self.races_left, self._has_host, self._clock = players, races, has_host, clock
        self.players: list[Player] = []
        self.served: ServedRace | None = None
        self.result: RaceResult | None = None  # of the last race
        self.choose(circuit, options)
        self.door = Door(address, code)
        self._races_run = 0
        self._now = self._pinged_at = self._lined_up_at = self._peopled_at = clock()

    def choose(self, circuit: Circuit, options: RaceOptions) -> None:
        """Set the next race. Raises BadInput if it cannot be run."""
        people, room = self._wanted or max(len(self.players), 2), len(circuit.grid)
        if people + bool(self._wanted) * (options.rivals or 0) > room:
            raise BadInput(f"the grid of {circuit.title} holds {room} cars in all")
        plan_with([("", ALL_ASSISTS)] * people, options, circuit)
        self._circuit, self._options, self._is_lobby_stale = circuit, options, True

    @property
    def _seats(self) -> int:
        return self._wanted or min(MOST_PLAYERS, len(self._circuit.grid))

    def step(self) -> None:
        before, self._now = self._now, self._clock()
        for player in list(self.players):
            self._hear(player)
        for caller, hello in self.door.arrivals(self._now):
            self._admit(caller, hello)
        self._take_datagrams()
        if self.served:
            self._run(self.served, self._now - before)
        elif self._is_time_to_start():
            with suppress(BadInput):  # an event that needs more cars waits for them
                self.start()
        if self._now - self._pinged_at >= PING_S:
            self._pinged_at, self._is_lobby_stale = self._now, True
            for player in self.players:
                player.tell(Ping(self._now))
        if self._is_lobby_stale:
            self._show_lobby()

    def close(self, reason: str = "the server has closed") -> None:
        for player in self.players:
            send_away(player.stream, reason)
        self.players = []
        self.door.close()

    # Players

    def _admit(self, caller: Caller, hello: Hello) -> None:
        name = plain(hello.name, NAME_LETTERS) or "Player"
        for old in list(self.players):
            if old.name == name and old.seat and old.seat.echo and self._now - old.heard_at > REPLACEABLE_S:
                self._drop(old, "you have joined again from elsewhere")
        name, empty = self._free_name(name), self._empty_seats()
        if name not in empty and len(self.players) + len(empty) >= self._seats:
            send_away(caller.stream, "the race is full")
            return
        self.players.append(player := Player(name, hello.assists, caller.stream, caller.host, self._now))
        log.info("%s has joined", name)
        player.tell(Welcome(player.token, name))
        player.tell(Ping(self._now))
        self._show_lobby()
        if name in empty:
            self._seat(player, empty[name])

    def _empty_seats(self) -> dict[str, int]:
        """Of the race that is on. Each is kept for its player's name."""
        if not (served := self.served):
            return {}
        plan = served.race.plan
        return {plan.entries[index].name: index for index in plan.people if index not in served.seats}

    def _free_name(self, name: str) -> str:
        taken = {player.name for player in self.players} | {rival.name for rival in RIVALS}
        choices = numbered(name, f"{name[: NAME_LETTERS - 3]} ")
        return next(choice for choice in choices if choice not in taken)

    def _drop(self, player: Player, reason: str) -> None:
        log.info("%s has left: %s", player.name, reason)
        send_away(player.stream, reason)
        self.players.remove(player)
        if self.served and player.seat:
            del self.served.seats[player.seat.index]
        self._is_lobby_stale = True

    def _hear(self, player: Player) -> None:
        stream = player.stream
        stream.flush()
        stream.read()
        try:
            while (data := stream.take()) is not None:
                if not player.messages.spend(self._now):
                    raise NetError("too many messages")
                player.heard_at = self._now
                if isinstance(message := from_client(data), Ping):
                    player.ping_s = clamp(self._now - message.sent_at, 0.0, SILENCE_S)
                elif isinstance(message, Ready):
                    player.is_ready, self._is_lobby_stale = message.is_ready, True
            if stream.has_ended:
                raise NetError("the connection was closed")
            if self._now - player.heard_at > SILENCE_S:
                raise NetError(f"nothing was heard for {SILENCE_S:.0f} s")
        except NetError as error:
            self._drop(player, str(error))

    def _take_datagrams(self) -> None:
        """One counts only with a player's token, from that player's address. Nothing answers any other."""
        by_token = {player.token: player for player in self.players}
        for _ in range(DATAGRAMS_A_STEP):
            try:
                datagram, sender = self.door.datagrams.recvfrom(MOST_DATAGRAM + 1)
            except BlockingIOError:
                return
            except OSError:  # Windows reports here that a datagram was too long, or that one of ours found nobody
                continue
            player = by_token.get(token_of(datagram) or -1)
            if (
                self.served
                and player
                and player.seat
                and sender[0] == player.host
                and player.datagrams.spend(self._now)
            ):
                with suppress(NetError):
                    if (commands := Commands.unpack(unseal(datagram))).race == self.served.number:
                        player.reply_to, player.heard_at = sender, self._now
                        player.seat.take(commands, self.served.race.ticks)

    def _show_lobby(self) -> None:
        self._is_lobby_stale = False
        if idle := [player for player in self.players if not player.seat]:
            members = tuple(Member(one.name, round(1000 * one.ping_s), one.is_ready) for one in self.players)
            rules = self._seats, self._has_host, bool(self._wanted), bool(self.served)
            message = encode(Lobby(self._circuit.title, facts_of(self._options), members, *rules))
            for player in idle:
                player.stream.send(message)

    # Races

    def _is_time_to_start(self) -> bool:
        if self._has_host or self.races_left == 0:
            return False
        return len(self.players) >= (self._wanted or 1) and all(player.is_ready for player in self.players)

    def start(self) -> None:
        """Line up everyone who is there. Raises BadInput if the race cannot be run with them."""
        if self.served or not self.players:
            return
        options = replace(self._options, seed=self._options.seed + self._races_run)
        plan = plan_with([(player.name, player.assists) for player in self.players], options, self._circuit)
        self._races_run += 1
        self.served = ServedRace(self._circuit, plan, self._races_run)
        self._lined_up_at = self._peopled_at = self._clock()
        for index, player in enumerate(self.players):
            self._seat(player, index)

    def _seat(self, player: Player, index: int) -> None:
        assert self.served
        player.seat, start, progress = self.served.sit(index)
        player.is_ready = False
        player.tell(start)
        player.tell(progress)

    def _run(self, served: ServedRace, dt: float) -> None:
        if served.seats:
            self._peopled_at = self._now
        if not served.is_running:  # a client's first datagram says that it has loaded
            has_waited = self._now - self._lined_up_at > LOADING_S
            served.is_running = has_waited or all(seat.echo for seat in served.seats.values())
            return
        served.owe(dt)
        while served.run_to_snapshot():
            self._broadcast(served)
        if served.is_over or self._now - self._peopled_at > DESERTED_S:
            self._finish(served)

    def _broadcast(self, served: ServedRace) -> None:
        news = encode(progress) if (progress := served.take_progress()) else None
        for player in self.players:
            if player.seat and news:
                player.stream.send(news)
            if player.seat and player.seat.echo:
                with suppress(OSError):  # as good as lost on the way
                    self.door.datagrams.sendto(seal(player.token, served.snapshot(player.seat)), player.reply_to)

    def _finish(self, served: ServedRace) -> None:
        self.result, self.served, self._is_lobby_stale = result_of(served.race), None, True
        if self.races_left:
            self.races_left -= 1
        for player in self.players:
            if player.seat:
                player.seat = None
                player.tell(Finish(self.result, served.last_states(), self.races_left))

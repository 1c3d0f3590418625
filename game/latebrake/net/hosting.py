"""A server beside a window. It has a thread of its own, so that the host's menus and loading hold nobody up."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing

from latebrake.driving.motion import TICK
from latebrake.errors import BadInput
from latebrake.net.server import Server


class Hosting:
    def __init__(self, server: Server) -> None:
        self.address, self.code = server.door.address, server.door.code
        self.refusals: deque[str] = deque()  # why something that was asked for could not be done
        self._asked: deque[Callable[[Server], None]] = deque()
        self._is_open = True
        self._thread = threading.Thread(target=self._serve, args=[server], name="server", daemon=True)
        self._thread.start()

    def ask(self, deed: Callable[[Server], None]) -> None:
        """Only the server's own thread may touch it."""
        self._asked.append(deed)

    def close(self) -> None:
        self._is_open = False
        self._thread.join()

    def _serve(self, server: Server) -> None:
        with closing(server):
            while self._is_open:
                try:
                    while self._asked:
                        self._asked.popleft()(server)
                except BadInput as error:
                    self.refusals.append(str(error))
                server.step()
                time.sleep(TICK)

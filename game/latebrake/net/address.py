"""Where a server is, as people write it, and how many it takes."""

import re
from typing import NamedTuple, Self

from latebrake.errors import BadInput

USUAL_PORT = 27520
MOST_PLAYERS = 12
EVERY_ADDRESS, THIS_COMPUTER = "0.0.0.0", "127.0.0.1"
_WRITTEN = re.compile(r"(?:\[(?P<v6>[0-9A-Za-z:.%]{2,64})\]|(?P<name>[\w.-]{1,253}))(?::(?P<port>[0-9]{1,5}))?")


class Address(NamedTuple):
    host: str
    port: int = USUAL_PORT

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _WRITTEN.fullmatch(text.strip())
        if not found or not 0 < (port := int(found["port"] or USUAL_PORT)) < 65536:
            raise BadInput(f"{text!r:.60} is no address: write HOST:PORT, as in 192.168.1.20:{USUAL_PORT}")
        return cls(found["v6"] or found["name"], port)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def to_share(self) -> list["Address"]:
        """What others can type to reach a server that is bound to this."""
        if self.host != EVERY_ADDRESS:
            return [self]
        import ifaddr

        hosts = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
        outward = [host for host in hosts if not host.startswith(("127.", "169.254."))]
        return [Address(host, self.port) for host in outward or [THIS_COMPUTER]]

"""The size of the picture, as people write it."""

import re

MAX_SIDE = 8192  # pixels


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,5})[x×](\d{1,5})", text.lower())
    if not match or not all(0 < int(side) <= MAX_SIDE for side in match.groups()):
        raise ValueError(f"{text!r:.40} is not WIDTHxHEIGHT, such as 1280x720, with sides up to {MAX_SIDE}")
    return int(match[1]), int(match[2])

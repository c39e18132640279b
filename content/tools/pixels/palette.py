"""The one palette: ramps of five tones, each running from a cool shadow to a warm light."""

from typing import TypeAlias

Colour: TypeAlias = int
"""An index into `RGB`."""

Ramp: TypeAlias = tuple[Colour, ...]

TONES = 5
CLEAR: Colour = -1
RGB: list[tuple[int, int, int]] = []


def _ramp(tones: str) -> Ramp:
    first = len(RGB)
    for tone in tones.split():
        red, green, blue = bytes.fromhex(tone)
        RGB.append((red, green, blue))
    return tuple(range(first, first + TONES))


NIGHT = _ramp("14101f 1b1830 242142 302c57 433d70")
STEEL = _ramp("262a44 3f4a6b 66789a 9db1c7 e0edf0")
COPPER = _ramp("4a2030 86372f c4622f ee9a45 ffd98a")
RED = _ramp("43142f 82203c cf3345 f9695a ffb08e")
TEAL = _ramp("12303f 165563 1f8a86 4cc9a8 b5f7d8")
LEAF = _ramp("10292e 1a4a3a 2c7a3e 63ad45 bfe06a")
EARTH = _ramp("271a27 452a32 6b4238 96653f c49a5e")
SKIN = _ramp("5c2f38 9c5545 d68a5e f5ba8a ffe3c0")
BLUE = _ramp("1a2352 264a94 3683cf 62c0ee c4f2ff")
VIOLET = _ramp("251642 48276b 7f3f98 c264b5 f7a8d0")
GOLD = _ramp("5a3423 a5682a e5a832 ffdb55 fff7c2")
STONE = _ramp("23232f 3b3f4a 5d6763 8a957f c2c5a0")
MIST = _ramp("1d4450 2b5f66 45807c 6fa593 a3c7a6")
DUSK = _ramp("3b3670 5f4a87 95608f d47f8c f7ad8f")
HAZE = _ramp("4f86ad 5aa3d0 7fc0dc aadce0 dcf2dc")
PINK = _ramp("5e1050 b01870 ff3d8e ff9cc4 ffffff")

INK = NIGHT[0]
WHITE = PINK[4]

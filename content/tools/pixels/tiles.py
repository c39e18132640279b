"""The tileset: a row of sixteen tiles for each terrain, indexed by joined sides, then single tiles."""

from collections.abc import Callable
from functools import partial

import numpy as np

from .canvas import Canvas, Field, Mask, rim
from .palette import BLUE, CLEAR, COPPER, EARTH, GOLD, INK, LEAF, MIST, NIGHT, RED, STEEL, STONE, TEAL, Ramp

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
COLUMNS = 16


def _tile() -> Canvas:
    return Canvas(16, 16, (0, 0))


def _body(tile: Canvas, joined: int, corner: float) -> Mask:
    """The tile's shape, with corners rounded where two open sides meet."""
    left, top, right, bottom = (16 * bool(joined & side) for side in (WEST, NORTH, EAST, SOUTH))
    return tile.box(-left, -top, 16 + right, 16 + bottom, corner)


def _edged(tile: Canvas, joined: int, corner: float, line: int) -> Canvas:
    """Lights the open sides, and draws a line round them."""
    for side, distance, tones in ((WEST, tile.x, 1), (EAST, 16 - tile.x, -1), (SOUTH, 16 - tile.y, -1)):
        if not joined & side:
            tile.tint(distance < 3, tones)
            tile.fill(distance < 1, line)
    outside = ~_body(tile, joined, corner)
    tile.fill(rim(outside), line)
    tile.fill(outside, CLEAR)
    return tile


def _cobbles(ramp: Ramp, tone: int, variant: int) -> Canvas:
    """Packed stones that tile. Variants differ only away from the edges."""
    tile = _tile()
    tile.fill(tile.all, ramp[tone - 1])
    for x, y, across, down in ((1, 2, 4.6, 3.2), (10, 0, 3.6, 2.6), (14, 9, 3.8, 3.4), (4, 12, 3.4, 2.4)):
        stone = tile.tiling(x, y).disc(0, 0, across, down) | tile.tiling(x, y + 16).disc(0, 0, across, down)
        tile.fill(stone, ramp[tone])
    if variant == 0:
        tile.fill(tile.disc(8, 7, 2.6, 2.2), ramp[tone])
    else:
        tile.solid(tile.disc(7 + variant % 2, 7, 2 + variant * 0.7, 2.6), (ramp, STONE)[variant % 2], tone, depth=2)
    return tile


def _turf(tile: Canvas, depth: Field) -> Canvas:
    """Grass, from `depth` 0 at the surface."""
    fringe = np.array([6, 7, 5, 4, 5, 7, 8, 6, 5, 4, 6, 7, 6, 4, 4, 5])[np.floor(tile.x).astype(int)]
    tile.tint((depth < 13) & tile.dither((15 - depth) / 5), 1)
    tile.fill(depth < fringe + 2, EARTH[0])
    tile.fill(depth < fringe + 1, LEAF[1])
    tile.fill(depth < fringe, LEAF[2])
    tile.fill(depth < fringe - 2, LEAF[3])
    tile.fill(depth < 1 + (fringe > 6), LEAF[4])
    tile.fill(depth < 0, CLEAR)
    return tile


def ground(joined: int, variant: int = 0) -> Canvas:
    tile = _cobbles(EARTH, 1, variant)
    if not joined & NORTH:
        _turf(tile, tile.y)
    return _edged(tile, joined, 4, EARTH[0])


def slope(rises: bool, under: bool) -> Canvas:
    tile = _cobbles(EARTH, 1, 0)
    return _turf(tile, tile.y - (16 - tile.x if rises else tile.x) + 16 * under + 0.5)


def cliff(joined: int) -> Canvas:
    """Rock behind the action, too dark to be taken for ground."""
    tile = _cobbles(MIST, 1, 0)
    tile.fill(tile.pixels == MIST[0], TEAL[0])
    tile.fill(tile.pixels == MIST[1], MIST[0])
    return _edged(tile, joined, 5, TEAL[0])


def _bricks(ramp: Ramp, tone: int) -> Canvas:
    tile = _tile()
    tile.fill(tile.all, ramp[max(tone - 2, 0)])
    for x, y in ((7.5, 3.5), (15.5, 11.5)):
        pen = tile.tiling(x, y)
        tile.fill(pen.box(-7.5, -3.5, 7.5, 3.5, 1.5), ramp[tone - 1])
        tile.fill(pen.box(-7.5, -3.5, 6.5, 2.5, 1.5), ramp[tone])
    return tile


def ruin(joined: int, variant: int = 0) -> Canvas:
    tile = _bricks(STONE, 2)
    tile.dots(STONE[1], (4, 3), (5, 4), (11, 12), (2, 10))
    if variant == 1:
        tile.solid(tile.disc(8, 8, 5, 2.4) | tile.limb((6, 8), (6, 12), 1.2), LEAF, seam=False)
    if variant == 2:
        tile.solid(tile.box(0, 0, 15, 15, 1), STONE)
        tile.fill(tile.box(3, 3, 12, 12) & ~tile.box(4, 4, 11, 11) | tile.box(6, 6, 9, 9), STONE[0])
    if not joined & NORTH:
        tile.solid(tile.box(0, 0, 16, 5), STONE, 3)
        tile.fill(tile.y < 1.6 + tile.ripple(3, (1, 1.4), (3, 1.2)), LEAF[3])
    return _edged(tile, joined, 2, STONE[0])


def hall(joined: int) -> Canvas:
    return _edged(_bricks(NIGHT, 2), joined, 0, NIGHT[1])


def metal(joined: int, variant: int = 0) -> Canvas:
    tile = _tile()
    tile.fill(tile.all, STEEL[0])
    tile.solid(tile.box(0, 0, 15, 15), STEEL, 1, seam=False)
    tile.dots(STEEL[2], (2, 3), (12, 3), (2, 12), (12, 12))
    if variant == 1:
        tile.fill(tile.box(4, 4, 11, 11) & (tile.y % 2 < 1), INK)
    if variant == 2:
        tile.fill(tile.disc(7.5, 7.5, 4), INK)
        tile.glow(7.5, 7.5, 3, COPPER)
    if not joined & NORTH:
        tile.solid(tile.box(0, 0, 16, 6), STEEL, 3)
        tile.fill(tile.box(0, 2, 16, 5), STEEL[0])
        tile.fill(tile.box(0, 2, 16, 5) & ((tile.x + tile.y) % 8 < 4), GOLD[2])
    return _edged(tile, joined, 2, INK)


def rampart(joined: int) -> Canvas:
    """A wall seen from above, with its face showing on the south."""
    tile = _tile()
    tile.fill(tile.all, STONE[3])
    tile.tint((tile.y % 8 < 1) | ((tile.x + 8 * (tile.y // 8)) % 16 < 1), -1)
    tile.dots(STONE[4], (2, 2), (3, 2), (10, 10), (11, 10))
    if not joined & NORTH:
        tile.fill(tile.y < 2, STONE[4])
        tile.fill(tile.y < 1, STONE[0])
    if not joined & SOUTH:
        tile.fill(tile.y > 8, STONE[4])
        tile.fill(tile.y > 9, STONE[2])
        tile.tint((tile.y > 9) & ((tile.y // 1 == 12) | ((tile.x + 4 * (tile.y > 12)) % 8 < 1)), -1)
    return _edged(tile, joined, 3, STONE[0])


def mud(joined: int) -> Canvas:
    tile = _cobbles(EARTH, 2, 0)
    tile.dots(EARTH[3], (7, 6), (8, 6), (13, 7), (2, 11))
    return _edged(tile, joined, 7, EARTH[0])


def paving(variant: int) -> Canvas:
    tile = _tile()
    tile.fill(tile.all, TEAL[0])
    tile.fill(tile.box(0, 0, 15, 15, 2), MIST[0])
    if variant == 1:
        tile.fill(tile.limb((3, 0), (7, 7), 0.6) | tile.limb((7, 7), (14, 9), 0.6), TEAL[0])
    if variant >= 2:
        tile.stamp("..l.. l.L.l .lLl.", {"l": LEAF[1], "L": LEAF[2]}, variant * 5 - 8, variant * 6 - 8)
    return tile


def ledge(end: int) -> Canvas:
    """A grassy shelf that can be jumped through. `end` is the side that stops, if any."""
    tile = _turf(_cobbles(EARTH, 1, 0), _tile().y)
    shape = tile.box(0 if end == WEST else -9, 0, 16 if end == EAST else 25, 10, 4)
    tile.fill(rim(~shape), EARTH[0])
    tile.fill(~shape, CLEAR)
    return tile


def girder() -> Canvas:
    tile = _tile()
    tile.fill(abs(abs(tile.x % 8 - 4) - tile.y + 3) < 1, COPPER[1])
    tile.fill(tile.y > 8, CLEAR)
    tile.solid(tile.box(0, 0, 16, 3), COPPER, 3, seam=False)
    tile.solid(tile.box(0, 7, 16, 9), COPPER, 1, seam=False)
    return tile


def planks() -> Canvas:
    tile = _tile()
    tile.fill(tile.box(0, 3, 16, 9), EARTH[0])
    tile.solid(tile.box(0, 5, 16, 8), EARTH, 2)
    for x in (0, 8):
        tile.solid(tile.box(x, 0, x + 7, 5, 1), EARTH, 3)
        tile.dots(EARTH[1], (x + 3, 2))
    return tile


def rail() -> Canvas:
    tile = _tile()
    sag = 7 - (tile.x - 9) ** 2 / 24
    tile.fill(abs(tile.y - sag) < 0.6, EARTH[4])
    tile.fill(abs(tile.y - sag - 1) < 0.6, EARTH[1])
    tile.solid(tile.box(0, 2, 3, 16), EARTH, 3)
    return tile


def ladder() -> Canvas:
    tile = _tile()
    for y in (1, 9):
        tile.solid(tile.box(3, y, 13, y + 3), EARTH, 3)
    for x in (1, 12):
        tile.fill(tile.box(x, 0, x + 3, 16), EARTH[3])
        tile.fill(tile.box(x, 0, x + 1, 16), EARTH[4])
    return tile.outlined(EARTH[0])


def spikes() -> Canvas:
    tile = _tile()
    for x in (4, 12):
        tile.fill(tile.polygon((x - 3.5, 16), (x, 2), (x + 3.5, 16)), STEEL[4])
        tile.tint(tile.box(x, 0, x + 4, 16), -2)
    tile.fill(tile.drawn & (tile.y < 8), RED[3])
    return tile.outlined()


def crate() -> Canvas:
    tile = _tile()
    tile.fill(tile.all, EARTH[0])
    tile.solid(tile.box(1, 1, 15, 15), EARTH, 3, seam=False)
    tile.fill(tile.box(3, 3, 13, 13), EARTH[1])
    tile.fill(tile.box(4, 4, 13, 13) & (tile.x % 3 > 1), EARTH[2])
    tile.fill(tile.box(3, 3, 13, 13) & (abs(tile.x + tile.y - 16) < 2), EARTH[4])
    return tile


def door() -> Canvas:
    tile = _tile()
    tile.fill(tile.box(1, 0, 15, 16), INK)
    for y in (0, 8):
        tile.solid(tile.box(2, y, 14, y + 7), RED, depth=2, seam=False)
        tile.fill(tile.box(6, y + 2, 10, y + 4), GOLD[3])
    return tile


def vent() -> Canvas:
    tile = _tile()
    tile.solid(tile.polygon((1, 16), (3, 12), (13, 12), (15, 16)), COPPER)
    tile.fill(tile.box(5, 12, 11, 13), GOLD[3])
    return tile.outlined()


def water(surface: bool, frame: int) -> Canvas:

    tile = _tile()
    depth = tile.y - 2 - np.sin((tile.x / 16 + frame / 4) * 2 * np.pi) * 1.2 if surface else tile.y + 16
    tile.fill(depth > 0, BLUE[1])
    tile.fill((depth > 0) & (depth < 9) & tile.dither((9 - depth) / 4), BLUE[2])
    tile.fill((depth > 0) & (depth < 2), BLUE[3])
    tile.fill((depth > 0) & (depth < 1), BLUE[4])
    tile.fill(tile.tiling(4 + frame * 4, 12.5).box(-2, -0.5, 2, 0.5), BLUE[2])
    return tile


def waterfall(frame: int) -> Canvas:
    tile = _tile()
    start = np.array([0, 9, 4, 13, 2, 7, 15, 10])[np.floor(tile.x / 2).astype(int)]
    fall = (tile.y - frame * 4 + start) % 16
    tile.fill(tile.all, BLUE[2])
    tile.fill(fall > 9, BLUE[3])
    tile.fill((fall > 13) & (tile.x % 4 < 1), BLUE[4])
    return tile


def tileset() -> list[Canvas]:
    terrains: list[Callable[[int], Canvas]] = [ground, ruin, metal, cliff, hall, rampart, mud]
    rows = [[terrain(joined) for joined in range(16)] for terrain in terrains]
    variants = [partial(draw, 15, variant) for draw in (ground, ruin, metal) for variant in (1, 2)]
    slopes = [slope(rises, under) for under in (False, True) for rises in (True, False)]
    rows.append([draw() for draw in variants] + slopes + [paving(variant) for variant in range(4)])
    rows.append(
        [ledge(WEST), ledge(0), ledge(EAST), girder(), planks(), rail(), ladder(), spikes(), crate(), door(), vent()]
    )
    rows.append([water(top, frame) for top in (True, False) for frame in range(4)] + [waterfall(n) for n in range(4)])
    return [tile for row in rows for tile in row + [_tile()] * (COLUMNS - len(row))]

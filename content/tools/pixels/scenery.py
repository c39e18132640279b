"""Plants and props that stand on the ground, each a tile larger than its cell."""

import numpy as np

from .canvas import Canvas, Mask, Pen, Point, polar
from .palette import COPPER, EARTH, GOLD, INK, LEAF, NIGHT, PINK, RED, STEEL, STONE, TEAL


def frond(pen: Pen, root: Point, degrees: float, length: float, width: float) -> Mask:
    """A palm leaf that droops, with a ragged lower edge."""
    mask = pen.disc(*root, 1)
    bend = 9 if polar((0, 0), degrees, 1)[0] > 0 else -9
    for step in range(9):
        tip = polar(root, degrees + bend * step, length / 9)
        girth = width * np.sin((step + 1.5) / 11 * np.pi)
        mask |= pen.limb(root, tip, girth * 0.45) | pen.limb(
            tip, polar(tip, 90 - bend * 3, girth * 1.5), girth * 0.4, 0.3
        )
        root = tip
    return mask


def palm() -> Canvas:
    canvas = Canvas(80, 112, (36, 112))
    for ring in range(16):
        x, y = ring**2 / 40, -ring * 5
        canvas.solid(canvas.polygon((x - 3, y), (x - 4.5, y - 6), (x + 4.5, y - 6), (x + 3, y)), EARTH, 2 + ring % 2, 2)
    for degrees, tone in ((-110, 1), (-65, 1), (165, 1), (15, 1), (-140, 2), (-40, 2), (-175, 2), (-8, 2)):
        canvas.solid(frond(canvas, (6, -82), degrees, 36, 5), LEAF, tone, depth=2)
    for x in (3, 9):
        canvas.solid(canvas.disc(x, -78, 3), EARTH, 3, depth=2)
    return canvas.outlined(LEAF[0])


def fern() -> Canvas:
    canvas = Canvas(48, 32, (24, 32))
    for degrees, length, tone in ((-100, 24, 1), (-75, 26, 2), (-125, 24, 2), (-45, 20, 2), (-150, 17, 3)):
        canvas.solid(frond(canvas, (0, 0), degrees, length, 3), LEAF, tone)
    return canvas.outlined(LEAF[0])


def flowers() -> Canvas:
    canvas = Canvas(16, 16, (0, 16))
    for x, height in ((2, 5), (5, 10), (8, 4), (11, 7), (14, 4)):
        canvas.fill(canvas.limb((x, 0), (x + (x - 8) / 5, -height), 1.1, 0.5), LEAF[2 + x % 2])
    for x, y in ((3, -13), (10, -10)):
        canvas.stamp(".r. ryr .r.", {"r": RED[3], "y": GOLD[4]}, x, y)
    return canvas


def idol() -> Canvas:
    canvas = Canvas(32, 48, (16, 48))
    both = canvas.mirrored()
    canvas.solid(both.box(10, -32, 15, -16, 2), STONE, 1)
    canvas.solid(canvas.box(-12, -42, 12, 2, 5), STONE, depth=4)
    canvas.solid(canvas.box(-13, -35, 13, -30, 1), STONE, depth=2)
    canvas.fill(both.box(3, -29, 9, -25) | canvas.box(-6, -12, 6, -9), STONE[0])
    canvas.fill(both.box(5, -28, 8, -26), TEAL[3])
    canvas.solid(canvas.polygon((-2, -30), (2, -30), (4, -16), (-4, -16)), STONE, 3)
    canvas.solid(canvas.disc(-4, -42, 9, 3.5) | canvas.limb((-10, -41), (-11, -22), 2, 0.8), LEAF, depth=2)
    return canvas.outlined(STONE[0])


def flag() -> Canvas:
    """Stands at each respawn point."""
    canvas = Canvas(32, 48, (8, 48))
    cloth = canvas.turned((0, -36), 6).polygon((0, -7), (21, -7), (15, 0), (21, 7), (0, 7))
    canvas.solid(cloth, TEAL, 3, depth=2)
    canvas.tint(cloth & (abs(canvas.x - 12) < 1.5), -1)
    canvas.fill(canvas.mirrored().turned((6, -36), 45).box(-2, -2, 2, 2) & cloth, GOLD[4])
    canvas.solid(canvas.box(-1, -44, 1, 0) | canvas.disc(0, -45, 2) | canvas.box(-4, -3, 4, 1), STEEL, 3)
    return canvas.outlined()


def vine() -> Canvas:
    canvas = Canvas(16, 48, (8, 0))
    canvas.fill((abs(canvas.x - np.sin(canvas.y / 5) * 1.5) < 0.8) & (canvas.y < 43), LEAF[1])
    for leaf in range(8):
        canvas.solid(canvas.turned((0, 2 + leaf * 5.5), 35 + 110 * (leaf % 2)).disc(3, 0, 3, 1.6), LEAF, seam=False)
    return canvas


def boiler() -> Canvas:
    canvas = Canvas(48, 96, (24, 96))
    canvas.solid(canvas.box(-12, -92, -2, -40), NIGHT, 3, depth=3)
    canvas.solid(canvas.box(-14, -94, 0, -88) | canvas.box(8, -64, 13, -40) | canvas.box(-4, -66, 13, -61), NIGHT, 3)
    canvas.solid(canvas.box(-21, -50, 21, 8, 12), NIGHT, 3, depth=7)
    canvas.solid(canvas.box(-22, -36, 22, -32), NIGHT, 3)
    canvas.fill(canvas.box(-10, -23, 10, -7, 3), INK)
    canvas.gradient(
        canvas.box(-8, -21, 8, -9, 2) & (canvas.x % 4 > 1), [RED[0], COPPER[1], COPPER[3]], canvas.y / 12 + 1.75
    )
    canvas.glow(12, -42, 2, PINK)
    return canvas.outlined()


def props() -> dict[str, Canvas]:
    return {draw.__name__: draw() for draw in (palm, fern, flowers, idol, flag, vine, boiler)}

"""The two bosses and their parts: the Foreman, a flying furnace, and the Dreadnought, an airship."""

from functools import partial

import numpy as np

from .canvas import Canvas, polar, wave
from .machines import AIMS, exhaust, eye, rotor
from .palette import COPPER, GOLD, INK, PINK, RED, STEEL, VIOLET
from .sheet import Sheet, cycle


def foreman(damage: int, phase: float) -> Canvas:
    """Seen from the front. At damage 1 the furnace door is open; at 2 the helmet is gone too."""
    canvas = Canvas(112, 112)
    both = canvas.mirrored()
    for side in (-1, 1):
        exhaust(canvas, canvas.turned((side * 21, 36), 90), 14 + 4 * wave(phase + side / 4), 5.5, GOLD)
    canvas.solid(both.polygon((16, 24), (26, 24), (28, 38), (14, 38)), STEEL, depth=3)
    canvas.solid(both.box(22, -44, 30, -10), STEEL, depth=3)
    canvas.solid(both.box(20, -47, 32, -41, 1), STEEL, 2, depth=2)
    canvas.solid(both.box(28, -4, 46, 4), STEEL, 1, depth=2)
    canvas.tint(both.box(28, -4, 46, 4) & (both.x % 3 < 1), -1)
    hull = canvas.box(-34, -26, 34, 32, 18)
    canvas.solid(hull, COPPER, depth=9)
    canvas.tint(hull & (abs(both.x + canvas.y**2 / 160 - 27) < 0.5), -1)
    for y in range(-10, 24, 7):
        canvas.fill(both.box(29 - y * y // 160, y, 30 - y * y // 160, y + 1), COPPER[4])
    canvas.solid(both.box(27, -18, 40, 2, 5), STEEL, depth=4)
    canvas.fill(both.box(30, -10, 39, -7) & ((both.x + canvas.y) % 6 < 3), GOLD[3])
    _helmet(canvas, damage, phase)
    _furnace(canvas, damage, phase)
    return canvas.outlined()


def _helmet(canvas: Canvas, damage: int, phase: float) -> None:
    both = canvas.mirrored()
    if damage < 2:
        dome = canvas.disc(0, -22, 21, 18) & (canvas.y < -21)
        canvas.solid(dome, GOLD, depth=6)
        canvas.solid(canvas.box(-3, -42, 3, -22, 2), GOLD, 3, depth=2)
        canvas.solid(canvas.box(-25, -24, 25, -19, 2), GOLD, depth=2)
    else:
        canvas.solid(canvas.disc(0, -23, 16, 11) & (canvas.y < -20), STEEL, 1, depth=3)
        for coil in (-9, 0, 9):
            canvas.glow(coil, -29 + abs(coil) / 3, 3.6 + wave(phase + coil / 27), PINK)
        for start, end in (((-20, -22), (-24, -6)), ((-24, -6), (-19, 3)), ((24, 6), (27, 18))):
            canvas.fill(canvas.limb(start, end, 0.8), GOLD[3])
    canvas.fill(canvas.box(-22, -18, 22, -4, 4), INK)
    glare = both.polygon((4, -10), (19, -16), (18, -8), (5, -6))
    canvas.fill(glare, PINK[2])
    canvas.fill(glare & both.disc(11, -9, 4.5), PINK[3])
    canvas.fill(glare & both.disc(11, -9, 2 + 0.6 * wave(phase)), PINK[4])


def _furnace(canvas: Canvas, damage: int, phase: float) -> None:
    both = canvas.mirrored()
    canvas.solid(canvas.box(-19, 0, 19, 28, 7), STEEL, depth=3)
    mouth = canvas.box(-15, 3, 15, 24, 5)
    heat = (canvas.y - 2) / 24 + np.sin(canvas.x * 0.9 + phase * 2 * np.pi) * 0.12
    canvas.gradient(mouth, [RED[0], RED[2], COPPER[3], GOLD[3], GOLD[4]], heat)
    if damage == 0:
        canvas.solid(mouth & (both.x % 7 < 2) | mouth & (both.x % 7 > 5) | canvas.box(-16, 12, 16, 15), STEEL, 2)
        return
    eye(canvas, 0, 14, 7 + wave(phase), PINK)
    teeth = abs(both.x % 6 - 3)
    canvas.solid(mouth & ((canvas.y < 7.5 - teeth * 1.4) | (canvas.y > 20 + teeth * 1.4)), STEEL, 3, seam=False)


def arm_cannon(aim: float, phase: float) -> Canvas:
    canvas = Canvas(56, 56)
    gun = canvas.turned((0, 0), aim)
    canvas.solid(gun.box(6, -6, 22, -1) | gun.box(6, 1, 22, 6), STEEL, depth=2)
    canvas.solid(gun.box(18, -7, 23, 7, 1), STEEL, 3, depth=2)
    canvas.solid(canvas.disc(0, 0, 13), COPPER, depth=6)
    canvas.solid(canvas.disc(0, 0, 7.5), STEEL, depth=2)
    canvas.dots(COPPER[4], *(polar((0, 0), bolt * 60, 10) for bolt in range(6)))
    eye(canvas, 0, 0, 3.6 + 0.8 * wave(phase + 0.25))
    return canvas.outlined()


def missile_rack(phase: float) -> Canvas:
    canvas = Canvas(40, 40)
    for slot, x in enumerate((-8, 0, 8)):
        top = -17 + 2 * (slot == int(phase * 3))
        canvas.solid(canvas.polygon((x - 3, -6), (x - 3, top + 5), (x, top), (x + 3, top + 5), (x + 3, -6)), RED, 3)
    canvas.solid(canvas.box(-13, -8, 13, 13, 4), COPPER, depth=5)
    canvas.solid(canvas.box(-14, -8, 14, -3, 1), STEEL, depth=2)
    eye(canvas, 0, 4, 3.6)
    return canvas.outlined()


def dreadnought(phase: float) -> Canvas:
    canvas = Canvas(176, 112)
    fins = canvas.polygon((-44, -8), (-70, -42), (-84, -42), (-74, -8), (-84, 26), (-70, 26))
    canvas.solid(fins, RED, depth=4)
    canvas.fill(fins & (abs(abs(canvas.y + 8) - 26) < 2), GOLD[3])
    for x in (-28, -8, 12, 30):
        canvas.solid(canvas.limb((x * 1.2, 10), (x, 28), 1.3), STEEL, 1)
    envelope = canvas.disc(0, -8, 76, 28)
    canvas.solid(envelope, VIOLET, depth=12)
    girth = np.sqrt(np.clip(1 - (canvas.x / 76) ** 2, 0.01, 1))
    canvas.tint(envelope & ((canvas.y + 8) / girth % 9 < 1 / girth), -1)
    for x in (-44, -14, 16, 44):
        rib = envelope & (abs(canvas.x - x + x * (canvas.y + 8) ** 2 / 5000) < 2)
        canvas.solid(rib, COPPER, depth=3)
    canvas.solid(envelope & (canvas.x > 56) | canvas.polygon((72, -13), (87, -8), (72, -3)), STEEL, depth=5)
    eye(canvas, 64, -8, 5 + wave(phase))
    canvas.solid(canvas.polygon((-38, 24), (46, 24), (34, 42), (-32, 42)), COPPER, depth=5)
    canvas.solid(canvas.box(-40, 22, 48, 26, 1), STEEL)
    for x in range(-24, 32, 11):
        eye(canvas, x, 33, 2, GOLD)
    canvas.solid(canvas.box(-52, 29, -35, 37, 3), STEEL, depth=3)
    canvas.outlined()
    blades = Canvas(canvas.height, canvas.width)
    rotor(blades, 33, -53, 14, phase)
    canvas.pixels[blades.drawn.T] = blades.pixels.T[blades.drawn.T]
    return canvas


def deck_gun(aim: float, _phase: float) -> Canvas:
    canvas = Canvas(40, 40)
    gun = canvas.turned((0, 0), aim)
    canvas.solid(gun.box(4, -2, 15, 2) | gun.box(13, -3, 17, 3), STEEL, 3, depth=2)
    canvas.solid(canvas.disc(0, 0, 9), RED, depth=4)
    eye(canvas, *polar((0, 0), aim, 2), 2.8)
    return canvas.outlined()


def sheets() -> dict[str, Sheet]:
    return {
        "foreman": {"idle": cycle(partial(foreman, 0), 4, 80)}
        | {f"phase{damage + 1}_idle": cycle(partial(foreman, damage), 4, 80) for damage in (1, 2)},
        "arm_cannon": {"idle" + suffix: cycle(partial(arm_cannon, aim), 2, 200) for suffix, aim in AIMS.items()},
        "missile_rack": {"idle": cycle(missile_rack, 3, 200)},
        "dreadnought": {"idle": cycle(dreadnought, 4, 60)},
        "deck_gun": {"idle" + suffix: cycle(partial(deck_gun, aim), 1) for suffix, aim in AIMS.items()},
    }

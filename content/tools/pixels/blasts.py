"""Explosions, flashes, smoke and splashes: clips that play once."""

from functools import partial

import numpy as np

from .canvas import Canvas, Pen, polar
from .palette import BLUE, CLEAR, COPPER, GOLD, NIGHT, RED, STEEL, TEAL, WHITE, Ramp
from .sheet import Sheet, cycle

COOLING = [WHITE, GOLD[4], GOLD[3], COPPER[3], RED[3], COPPER[2], COPPER[1], NIGHT[4], NIGHT[3], NIGHT[2]]


def explosion(radius: int, phase: float) -> Canvas:
    """Puffs that fly out, cool from white to soot, and are eaten away from the middle."""
    canvas = Canvas(radius * 3, radius * 3)
    if phase == 0:
        canvas.fill(canvas.disc(0, 0, radius * 0.7), WHITE)
        return canvas
    random = np.random.default_rng(radius)
    grain = 7 / (radius + 18) * 1.6
    pen = Pen(
        canvas.x + np.sin(canvas.y * grain + phase * 5) * radius / 22,
        canvas.y + np.sin(canvas.x * grain * 1.3) * radius / 22,
    )
    spread = 1 - (1 - phase) ** 3
    for puff in range(12):
        reach = random.uniform(0.55, 0.95) if puff < 8 else random.uniform(0.1, 0.35)
        x, y = polar((0, -phase * radius * 0.3), puff * 137.5, reach * radius * spread)
        size = radius * random.uniform(0.36, 0.52) * (1.15 - phase**2)
        heat = int(phase * 6.5 + reach * 1.6)
        for cooler, share in ((2, 1.0), (1, 0.8), (0, 0.5)):
            inset = size * (1 - share) * 0.6
            canvas.fill(pen.disc(x - inset, y - inset, size * share), COOLING[min(heat + cooler, 9)])
    canvas.fill(pen.disc(0, radius * 0.3, max(0, phase - 0.45) * radius * 1.7), CLEAR)
    return canvas


def star(ramp: Ramp, radius: float, phase: float) -> Canvas:
    canvas = Canvas(int(radius) * 2 + 4, int(radius) * 2 + 4)
    for ray in range(8):
        reach = radius * (1 if ray % 2 == 0 else 0.65)
        start, end = polar((0, 0), ray * 45, reach * phase), polar((0, 0), ray * 45, reach * (0.7 + phase * 0.3))
        canvas.fill(canvas.limb(start, end, 1.7 * (1 - phase), 0.7), ramp[4 - int(phase * 2.5)])
    canvas.glow(0, 0, radius * 0.5 * max(0, 1 - phase * 2), ramp)
    return canvas


def ring(ramp: Ramp, radius: int, phase: float) -> Canvas:
    canvas = Canvas(radius * 2 + 2, radius * 2 + 2)
    outer = radius * (0.35 + 0.65 * phase**0.6)
    canvas.fill(canvas.disc(0, 0, outer) & ~canvas.disc(0, 0, outer - 1 - 4 * (1 - phase)), ramp[4 - int(phase * 2)])
    return canvas


def smoke(phase: float) -> Canvas:
    canvas = Canvas(12, 12)
    canvas.solid(canvas.disc(0, 0, 4.2 - abs(phase - 0.25) * 5), STEEL, 4 - int(phase * 3), depth=2)
    return canvas


def sheets() -> dict[str, Sheet]:
    clips = {
        "pop": cycle(partial(explosion, 10), 7, 45, loops=False),
        "blast": cycle(partial(explosion, 18), 9, 50, loops=False),
        "big_blast": cycle(partial(explosion, 40), 12, 60, loops=False),
        "muzzle": cycle(partial(star, GOLD, 6), 2, 30, loops=False),
        "spark": cycle(partial(star, GOLD, 7), 4, 35, loops=False),
        "sparkle": cycle(partial(star, TEAL, 13), 5, 45, loops=False),
        "halo": cycle(partial(ring, BLUE, 26), 7, 45, loops=False),
        "smoke": cycle(smoke, 6, 55, loops=False),
    }
    return {name: {"idle": clip} for name, clip in clips.items()}

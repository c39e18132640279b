"""Parallax layers, which tile sideways. Far things take the colour of the sky."""

from collections.abc import Sequence

import numpy as np

from .canvas import Canvas, Mask, shifted
from .palette import BLUE, DUSK, GOLD, HAZE, MIST, NIGHT, SKIN, STEEL, TEAL, WHITE, Colour
from .scenery import frond

WIDTH, HEIGHT = 480, 270


def _layer(height: int, width: int = WIDTH) -> Canvas:
    return Canvas(width, height, (0, 0))


def _rolled(mask: Mask, right: int, down: int) -> Mask:
    return np.roll(shifted(mask, 0, down), right, axis=1)


def _billow(canvas: Canvas, mask: Mask, colours: Sequence[Colour], depth: int) -> None:
    """Paints a soft mass from shadow, body and rim colours."""
    canvas.fill(mask, colours[0])
    canvas.fill(mask & ~_rolled(mask, depth // 2, depth * 2), colours[1])
    canvas.fill(mask & ~_rolled(mask, depth // 2, depth * 3) & canvas.dither(0.5), colours[1])
    canvas.fill(mask & ~_rolled(mask, 1, max(depth // 2, 1)), colours[2])


def _bank(canvas: Canvas, seed: int, top: float, size: float, colours: Sequence[Colour], squash: float = 0.7) -> None:
    """A rolling line of cloud or treetops, filled to the bottom."""
    random = np.random.default_rng(seed)
    swell = canvas.ripple(seed, (2, size * 0.5), (5, size * 0.3))[0]
    mask = canvas.y > top + size + swell
    for x in np.arange(0, canvas.width, size * 0.9):
        radius = size * random.uniform(0.55, 1.15)
        mask |= canvas.tiling(x, top + size + swell[int(x)]).disc(0, 0, radius, radius * squash)
    _billow(canvas, mask, colours, int(size / 4))


def _cloud(canvas: Canvas, x: float, y: float, size: float, colours: Sequence[Colour]) -> None:
    pen = canvas.tiling(x, y)
    mask = pen.disc(0, 0, size * 3.4, size * 0.22)
    for across, radius in ((-1.9, 0.55), (-0.9, 0.95), (0.3, 1.2), (1.4, 0.75), (2.2, 0.4)):
        mask |= pen.disc(across * size, 0, radius * size, radius * size * 0.85) & (pen.y < 1)
    _billow(canvas, mask, colours, int(size / 3.5))


def day_sky() -> Canvas:
    canvas = _layer(HEIGHT)
    canvas.gradient(canvas.all, [BLUE[2], HAZE[1], HAZE[2], HAZE[3], HAZE[4], HAZE[4]], canvas.y / 230)
    canvas.tint(canvas.disc(96, 62, 30) & canvas.dither(0.5), 1)
    canvas.tint(canvas.disc(96, 62, 23), 1)
    canvas.fill(canvas.disc(96, 62, 16), GOLD[4])
    return canvas


def day_clouds() -> Canvas:
    canvas = _layer(120, 640)
    for x, y, size in ((60, 92, 11), (210, 48, 15), (350, 100, 8), (470, 70, 19), (590, 30, 8)):
        _cloud(canvas, x, y, size, [HAZE[3], STEEL[4], WHITE])
    return canvas


def mountains() -> Canvas:
    """With the Foundry's chimneys on the skyline."""
    canvas = _layer(200, 640)
    crags = canvas.ripple(1, (23, 2), (51, 1.2))
    for x, top, steep in ((40, 34, 0.8), (250, 44, 0.7), (560, 40, 0.9), (150, 8, 1.0), (420, 36, 0.55)):
        pen = canvas.tiling(x, top)
        peak = pen.y > abs(pen.x) * steep + crags
        canvas.fill(peak, HAZE[0])
        canvas.fill(peak & (pen.x < np.sin(pen.y / 5) * 3 + np.sin(pen.y / 13) * 6 - pen.y * 0.15), HAZE[1])
    for x, top, half in ((398, 28, 3), (410, 14, 4), (424, 34, 9), (440, 22, 3), (420, 48, 30)):
        canvas.fill(
            canvas.box(x - half, top, x + half, 60) | canvas.box(x - half - 1, top, x + half + 1, top + 2), HAZE[0]
        )
    canvas.dots(GOLD[3], *((x, 54) for x in range(396, 446, 6)))
    canvas.fill(canvas.drawn & canvas.dither((canvas.y - 70) / 50), HAZE[2])
    canvas.fill(canvas.dither((canvas.y - 104) / 20), HAZE[3])
    return canvas


def _palm(canvas: Canvas, x: float, top: float, size: float, colour: Colour, lit: Colour) -> None:
    pen = canvas.tiling(x, top)
    mask = (abs(pen.x + pen.y**2 / (size * 22)) < size / 14 + 0.4) & (pen.y > 0)
    for degrees in (-175, -140, -105, -70, -35, 0):
        mask |= frond(pen, (0, 0), degrees, size, size / 7)
    canvas.fill(mask, colour)
    canvas.fill(mask & ~_rolled(mask, 1, 1), lit)


def far_forest() -> Canvas:
    canvas = _layer(170)
    for step in range(6):
        tier = canvas.box(322 - step * 7, 8 + step * 8, 342 + step * 7, 17 + step * 8)
        canvas.fill(tier, MIST[3])
        canvas.fill(tier & ~shifted(tier, 3, 2), MIST[4])
    canvas.fill(canvas.box(329, 11, 335, 18), MIST[2])
    for x, top in ((30, 24), (62, 32), (170, 22), (236, 30), (430, 26)):
        _palm(canvas, x, top, 15, MIST[3], MIST[3])
    _bank(canvas, 2, 40, 11, [MIST[3], MIST[3], MIST[4]])
    _bank(canvas, 3, 62, 13, [MIST[2], MIST[2], MIST[3]])
    return canvas


def near_forest() -> Canvas:
    canvas = _layer(190, 560)
    for x, top, size in ((50, 34, 30), (96, 58, 24), (270, 26, 34), (420, 50, 27), (470, 38, 22)):
        _palm(canvas, x, top, size, MIST[1], MIST[2])
    _bank(canvas, 4, 88, 15, [MIST[1], MIST[1], MIST[2]])
    _bank(canvas, 5, 112, 17, [MIST[0], MIST[0], MIST[1]])
    _bank(canvas, 6, 140, 15, [TEAL[0], TEAL[0], MIST[0]])
    return canvas


def dusk_sky() -> Canvas:
    canvas = _layer(HEIGHT)
    canvas.gradient(canvas.all, [NIGHT[2], NIGHT[3], *DUSK, SKIN[4]], canvas.y / 250)
    random = np.random.default_rng(7)
    for _ in range(70):
        canvas.dots(
            int(random.choice([DUSK[2], DUSK[2], STEEL[4]])), (random.uniform(0, WIDTH), random.random() ** 2 * 100)
        )
    sun = canvas.disc(340, 192, 40) & ((canvas.y < 180) | (canvas.y % 8 > (canvas.y - 172) / 12))
    canvas.gradient(sun, [GOLD[4], SKIN[4], GOLD[3]], (canvas.y - 152) / 60)
    return canvas


def dusk_wisps() -> Canvas:
    canvas = _layer(190, 720)
    for x, y, size, tone in ((70, 64, 10, 0), (300, 96, 14, 0), (520, 50, 8, 0), (180, 160, 9, 2), (600, 146, 13, 1)):
        _cloud(canvas, x, y, size, DUSK[tone : tone + 3])
    return canvas


def cloud_sea(seed: int, size: float, colours: Sequence[Colour]) -> Canvas:
    canvas = _layer(90)
    _bank(canvas, seed, size * 0.7, size, colours, 0.6)
    return canvas


def layers() -> dict[str, Canvas]:
    drawings = (day_sky, day_clouds, mountains, far_forest, near_forest, dusk_sky, dusk_wisps)
    return {draw.__name__: draw() for draw in drawings} | {
        "far_sea": cloud_sea(8, 11, [DUSK[3], DUSK[4], SKIN[4]]),
        "middle_sea": cloud_sea(9, 17, DUSK[2:5]),
        "near_sea": cloud_sea(10, 24, DUSK[1:4]),
    }

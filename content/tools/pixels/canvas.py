"""Shapes as masks, and a canvas that shades them with one light, from the upper left."""

import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .palette import CLEAR, INK, RGB, TONES, Colour, Ramp

Mask: TypeAlias = NDArray[np.bool_]
Field: TypeAlias = NDArray[np.float64]
Point: TypeAlias = tuple[float, float]

_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


def shifted(mask: Mask, right: int, down: int) -> Mask:
    """The mask moved by whole pixels; what moves in is empty."""
    margin = max(abs(right), abs(down))
    height, width = mask.shape
    top, left = margin - down, margin - right
    return np.pad(mask, margin)[top : top + height, left : left + width]


def rim(mask: Mask) -> Mask:
    """The pixels just outside the mask."""
    sides = shifted(mask, 1, 0) | shifted(mask, -1, 0) | shifted(mask, 0, 1) | shifted(mask, 0, -1)
    return sides & ~mask


def polar(at: Point, degrees: float, length: float) -> Point:
    """The point `length` away from `at`. Angles turn clockwise from the right."""
    angle = math.radians(degrees)
    return at[0] + math.cos(angle) * length, at[1] + math.sin(angle) * length


def wave(phase: float) -> float:
    """A sine with a period of 1."""
    return math.sin(phase * math.tau)


class Pen:
    """Makes masks in a frame of reference, so that a turned part is drawn and lit afresh."""

    def __init__(self, x: Field, y: Field) -> None:
        self.x = x
        self.y = y

    def turned(self, at: Point, degrees: float = 0) -> "Pen":
        cos, sin = polar((0, 0), degrees, 1)
        x, y = self.x - at[0], self.y - at[1]
        return Pen(np.round(x * cos + y * sin, 6), np.round(y * cos - x * sin, 6))

    def mirrored(self) -> "Pen":
        """Draws whatever is right of the origin on both sides."""
        return Pen(np.abs(self.x), self.y)

    def disc(self, x: float, y: float, radius: float, radius_y: float | None = None) -> Mask:
        across = (self.x - x) / max(radius, 0.01)
        down = (self.y - y) / max(radius if radius_y is None else radius_y, 0.01)
        return across**2 + down**2 <= 1

    def box(self, left: float, top: float, right: float, bottom: float, corner: float = 0) -> Mask:
        across = np.maximum(np.maximum(left + corner - self.x, self.x - right + corner), 0)
        down = np.maximum(np.maximum(top + corner - self.y, self.y - bottom + corner), 0)
        inside: Mask = np.hypot(across, down) <= corner * 0.99
        return inside

    def limb(self, start: Point, end: Point, radius: float, end_radius: float | None = None) -> Mask:
        """A line with round ends, which may taper."""
        run, rise = end[0] - start[0], end[1] - start[1]
        x, y = self.x - start[0], self.y - start[1]
        along = np.clip((x * run + y * rise) / max(run**2 + rise**2, 1e-9), 0, 1)
        taper = 0 if end_radius is None else end_radius - radius
        inside: Mask = np.hypot(x - along * run, y - along * rise) <= radius + taper * along
        return inside

    def polygon(self, *points: Point) -> Mask:
        inside = np.zeros(self.x.shape, dtype=bool)
        for (x0, y0), (x1, y1) in zip(points, points[1:] + points[:1], strict=True):
            if y0 != y1:
                crossing = x0 + (self.y - y0) * (x1 - x0) / (y1 - y0)
                inside ^= ((y0 > self.y) != (y1 > self.y)) & (self.x < crossing)
        return inside


class Canvas(Pen):
    """A picture of palette indices, whose coordinates start at `origin` (by default the centre)."""

    def __init__(self, width: int, height: int, origin: tuple[int, int] | None = None) -> None:
        self.width = width
        self.height = height
        self.origin = (width // 2, height // 2) if origin is None else origin
        rows, columns = np.mgrid[0:height, 0:width]
        super().__init__(columns + 0.5 - self.origin[0], rows + 0.5 - self.origin[1])
        self.pixels: NDArray[np.int16] = np.full((height, width), CLEAR, dtype=np.int16)

    @property
    def drawn(self) -> Mask:
        mask: Mask = self.pixels != CLEAR
        return mask

    @property
    def all(self) -> Mask:
        return np.ones(self.pixels.shape, dtype=bool)

    def dither(self, amount: Field | float) -> Mask:
        """An ordered pattern that covers `amount` of the pixels."""
        rows, columns = np.indices(self.pixels.shape)
        mask: Mask = _BAYER[rows % 4, columns % 4] < amount
        return mask

    def tiling(self, x: float, y: float) -> Pen:
        """A pen at (x, y) whose shapes leave by one side and come back by the other."""
        return Pen((self.x - x + self.width / 2) % self.width - self.width / 2, self.y - y)

    def ripple(self, seed: int, *waves: tuple[int, float]) -> Field:
        """An uneven height for each column that tiles: a sum of (cycles, amplitude) sines."""
        phases = np.random.default_rng(seed).random(len(waves))
        total: Field = np.zeros(self.x.shape)
        for (cycles, amplitude), phase in zip(waves, phases, strict=True):
            total += amplitude * np.sin((self.x / self.width * cycles + phase) * math.tau)
        return total

    def fill(self, mask: Mask, colour: Colour) -> None:
        self.pixels[mask] = colour

    def dots(self, colour: Colour, *points: Point) -> None:
        for x, y in points:
            self.fill((np.floor(self.x) == math.floor(x)) & (np.floor(self.y) == math.floor(y)), colour)

    def tint(self, mask: Mask, tones: int) -> None:
        """Moves what is drawn under the mask along its own ramp."""
        mask = mask & self.drawn
        colours = self.pixels[mask]
        tone = colours % TONES
        self.pixels[mask] = colours - tone + np.clip(tone + tones, 0, TONES - 1)

    def solid(self, mask: Mask, ramp: Ramp, tone: int = 2, depth: int = 1, seam: bool = True) -> None:
        """Paints a lit body. `depth` is how round it is; `seam` shadows what lies behind it."""
        if seam:
            self.tint(rim(mask), -2)
        self.fill(mask, ramp[tone])
        shade = mask & ~shifted(mask, -(depth // 2), -depth)
        lit = mask & ~shifted(mask, depth // 3, (depth + 1) // 2)
        self.tint(shade & ~lit, -1)
        self.tint(lit & ~shade, 1)
        if depth >= 3:
            self.tint(shade & ~shifted(mask, 0, -(depth // 3)) & ~lit, -1)
            self.tint(lit & ~shade & ~shifted(mask, 2, 0) & ~shifted(mask, 0, 2) & ~rim(~mask), 1)

    def glow(self, x: float, y: float, radius: float, ramp: Ramp) -> None:
        """A lamp: brightest in the middle, whatever the light."""
        for tone, share in ((2, 1.0), (3, 0.72), (4, 0.42)):
            self.fill(self.disc(x, y, radius * share), ramp[tone])

    def stamp(self, picture: str, legend: Mapping[str, Colour], left: float, top: float) -> None:
        """Draws a picture given as text, where `.` is clear."""
        for row, line in enumerate(picture.split()):
            for column, key in enumerate(line):
                x, y = round(left) + column + self.origin[0], round(top) + row + self.origin[1]
                if key != "." and 0 <= x < self.width and 0 <= y < self.height:
                    self.pixels[y, x] = legend[key]

    def paste(self, other: "Canvas", x: int = 0, y: int = 0) -> None:
        """Draws another canvas with its origin at (x, y)."""
        rows, columns = np.nonzero(other.drawn)
        to_rows = rows + y + self.origin[1] - other.origin[1]
        to_columns = columns + x + self.origin[0] - other.origin[0]
        fits = (to_rows >= 0) & (to_rows < self.height) & (to_columns >= 0) & (to_columns < self.width)
        self.pixels[to_rows[fits], to_columns[fits]] = other.pixels[rows[fits], columns[fits]]

    def cut(self, left: int, top: int, width: int, height: int) -> "Canvas":
        part = Canvas(width, height, (0, 0))
        part.paste(self, -left, -top)
        return part

    def gradient(self, mask: Mask, colours: Sequence[Colour], position: Field) -> None:
        """Flat bands of colour with dithered borders, for `position` from 0 to 1."""
        scaled = np.clip(position, 0, 1) * (len(colours) - 1)
        band = np.floor(scaled).astype(int) + self.dither((scaled % 1 - 0.5) * 2)
        self.pixels[mask] = np.array(colours)[np.minimum(band, len(colours) - 1)][mask]

    def outlined(self, colour: Colour = INK) -> "Canvas":
        self.fill(rim(self.drawn), colour)
        return self

    def image(self) -> Image.Image:
        table = np.array([(*rgb, 255) for rgb in RGB] + [(0, 0, 0, 0)], dtype=np.uint8)
        return Image.fromarray(table[self.pixels])

"""The band. An instrument turns a pitch and a length into one note."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import numpy as np

from .synth import Samples, band, clock, glide, mix, noise, pulse, saw, shaped, sine, triangle

Instrument: TypeAlias = Callable[[float, float], Samples]


def _sung(hertz: float, seconds: float) -> Samples:
    """A pitch that scoops up to the note, and starts to waver if it is held."""
    time = clock(seconds)
    semitones = np.sin(time * 2 * np.pi * 6) * 0.22 * np.clip((time - 0.16) * 5, 0, 1) - 0.5 ** (time / 0.008)
    pitch: Samples = hertz * 2 ** (semitones / 12)
    return pitch


@cache
def lead(hertz: float, seconds: float) -> Samples:
    pitch = _sung(hertz, seconds)
    tone = pulse(pitch, 0.27 + 0.1 * np.sin(clock(seconds) * 7)) + 0.3 * saw(pitch * 1.004)
    return shaped(band(tone, 60, 6000), 0.12, 0.004, 0.025, floor=0.6)


@cache
def brass(hertz: float, seconds: float) -> Samples:
    pitch = _sung(hertz, seconds)
    tone = saw(pitch * 0.996) + saw(pitch * 1.004, 0.3) + 0.6 * pulse(pitch / 2)
    return shaped(band(tone, 60, 4200), 0.2, 0.012, 0.03, floor=0.65) * 0.75


@cache
def bell(hertz: float, seconds: float) -> Samples:
    pitch = _sung(hertz, seconds + 0.15)
    return shaped(sine(pitch, shaped(sine(pitch * 3), 0.07, floor=0.15) * 1.8), 0.25, release=0.12, floor=0.2)


@cache
def pluck(hertz: float, seconds: float) -> Samples:
    return shaped(band(pulse(glide(hertz, hertz, seconds), 0.25), 100, 4500), 0.05)


@cache
def strings(hertz: float, seconds: float) -> Samples:
    pitch = glide(hertz, hertz, seconds + 0.1)
    tone = saw(pitch * 0.994) + saw(pitch * 1.006, 0.4) + saw(pitch, 0.7)
    return shaped(band(tone, 120, 1900), 1, 0.06, 0.15, floor=0.7) * 0.6


@cache
def bass(hertz: float, seconds: float) -> Samples:
    pitch = glide(hertz, hertz, seconds)
    tone = sine(pitch, shaped(sine(pitch), 0.06, floor=0.35) * 3.2) + 0.35 * band(saw(pitch), 30, 1600)
    return shaped(tone, 0.15, 0.003, 0.015, floor=0.5)


def _tom(hertz: float) -> Samples:
    return shaped(triangle(glide(hertz * 1.6, hertz * 0.8, 0.25, 0.5)), 0.06) * 0.9


def _hiss(seconds: float, low_hz: float, half_life: float) -> Samples:
    return shaped(band(noise(glide(32000, 32000, seconds)), low_hz, 14000), half_life, 0.001)


DRUMS: dict[str, Samples] = {
    "k": mix((0, shaped(sine(glide(190, 42, 0.2, 0.35)), 0.06, 0.001) * 1.3), (0, _hiss(0.02, 1000, 0.004) * 0.5)),
    "s": mix((0, _hiss(0.22, 700, 0.042) * 1.7), (0, shaped(triangle(glide(260, 165, 0.12, 0.4)), 0.03) * 0.8)),
    "h": _hiss(0.06, 5500, 0.012) * 0.9,
    "o": _hiss(0.2, 5000, 0.05) * 0.8,
    "c": _hiss(1.3, 3000, 0.24) * 0.9,
    "t": _tom(170),
    "l": _tom(110),
}

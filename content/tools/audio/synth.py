"""Oscillators, noise, envelopes and filters, over mono arrays of samples."""

import subprocess
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float64]

RATE = 32_000


def clock(seconds: float) -> Samples:
    """The time of each sample."""
    return np.arange(round(seconds * RATE)) / RATE


def glide(start_hz: float, end_hz: float, seconds: float, curve: float = 1) -> Samples:
    """A pitch that slides; a `curve` under 1 does most of it early."""
    hertz: Samples = start_hz * (end_hz / start_hz) ** ((clock(seconds) / seconds) ** curve)
    return hertz


def sine(hertz: Samples, bend: Samples | float = 0) -> Samples:
    """`bend` is added to the phase, for frequency modulation."""
    return np.sin(np.cumsum(hertz) / RATE * 2 * np.pi + bend)


def triangle(hertz: Samples) -> Samples:
    wave: Samples = np.arcsin(sine(hertz)) * 2 / np.pi
    return wave


def saw(hertz: Samples, offset: Samples | float = 0) -> Samples:
    """With its step smoothed over two samples, so that high notes don't alias."""
    step = hertz / RATE
    phase = (np.cumsum(step) + offset) % 1
    after, before = np.clip(1 - phase / step, 0, 1), np.clip(1 - (1 - phase) / step, 0, 1)
    wave: Samples = 2 * phase - 1 + after**2 - before**2
    return wave


def pulse(hertz: Samples, duty: Samples | float = 0.5) -> Samples:
    return (saw(hertz) - saw(hertz, duty)) * 0.7


def noise(hertz: Samples, seed: int = 0) -> Samples:
    """A new random level `hertz` times a second: hiss when high, and rumble when low."""
    steps = (np.cumsum(hertz) / RATE).astype(int)
    levels: Samples = np.random.default_rng(seed).uniform(-1, 1, steps[-1] + 1)[steps]
    return levels


def band(samples: Samples, low_hz: float, high_hz: float) -> Samples:
    """Keeps what lies between two frequencies, with gentle slopes."""
    size = 1 << (len(samples) + 2048).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / RATE) * 1j
    response = (hertz / (hertz + low_hz)) ** 2 / (1 + hertz / high_hz) ** 2
    return np.fft.irfft(np.fft.rfft(samples, size) * response)[: len(samples)]


def shaped(
    samples: Samples, half_life: float, attack: float = 0.002, release: float = 0.01, floor: float = 0
) -> Samples:
    """Fades in, decays towards `floor`, and fades out so that it ends without a click."""
    time = np.arange(len(samples)) / RATE
    level = floor + (1 - floor) * 0.5 ** (time / half_life)
    enveloped: Samples = samples * level * np.minimum(time / attack, 1) * np.minimum((time[-1] - time) / release, 1)
    return enveloped


def mix(*parts: tuple[float, Samples]) -> Samples:
    """Adds sounds, each starting at its own time in seconds."""
    placed = [(round(start * RATE), samples) for start, samples in parts]
    total = np.zeros(max(start + len(samples) for start, samples in placed))
    for start, samples in placed:
        total[start : start + len(samples)] += samples
    return total


def pcm(samples: Samples) -> bytes:
    return np.round(np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def write_ogg(samples: Samples, path: Path) -> None:
    """Mono, or stereo with a column for each side. A fixed serial number keeps the bytes repeatable."""
    channels = 1 if samples.ndim == 1 else 2
    raw = ["--raw", f"--raw-chan={channels}", f"--raw-rate={RATE}"]
    subprocess.run(
        ["oggenc", "--quiet", *raw, "--quality=2", "--serial=1", f"--output={path}", "-"],
        input=pcm(samples),
        check=True,
    )

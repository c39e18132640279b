"""Sound effects."""

import numpy as np

from .instruments import bell, brass
from .synth import Samples, band, clock, glide, mix, noise, pulse, saw, shaped, sine, triangle


def _zap(start_hz: float, end_hz: float, seconds: float, duty: float = 0.5) -> Samples:
    return shaped(band(pulse(glide(start_hz, end_hz, seconds, 0.6), duty), 60, 6000), seconds / 3.5)


def _burst(start_hz: float, end_hz: float, seconds: float, seed: int = 0) -> Samples:
    return shaped(band(noise(glide(start_hz, end_hz, seconds, 0.6), seed), 40, 7000), seconds / 4.5)


def _thump(hertz: float, seconds: float) -> Samples:
    return shaped(sine(glide(hertz, hertz / 4, seconds, 0.5)), seconds / 4)


def _whoosh(start_hz: float, end_hz: float, seconds: float) -> Samples:
    return shaped(band(noise(glide(start_hz, end_hz, seconds)), 500, 5000), seconds / 2, seconds / 3, seconds / 2)


def _boom(seconds: float, seed: int) -> Samples:
    return np.tanh(2 * mix((0, _burst(5000, 250, seconds, seed)), (0, _thump(150, seconds * 0.7))))


def _chime(gap: float, *semitones: int) -> Samples:
    """Notes one after another, counted from the A above middle C."""
    return mix(*((index * gap, bell(440 * 2 ** (note / 12), gap * 1.5)) for index, note in enumerate(semitones)))


def _siren() -> Samples:
    return shaped(band(saw(430 + 300 * (clock(1.5) * 2 % 1) ** 0.5), 200, 2500), 9, 0.02, 0.2)


def effects() -> dict[str, Samples]:
    rifles = {
        f"rifle_{take}": mix((0, _zap(1100 + take * 90, 170, 0.1, 0.3)), (0, _burst(9000, 2000, 0.07, take)))
        for take in (1, 2)
    }
    booms = {f"boom_{take}": _boom(0.4 + take * 0.08, take) for take in (1, 2, 3)}
    sounds = {
        "spread": mix((0, _zap(620, 90, 0.18)), (0, _burst(7000, 700, 0.2) * 1.4), (0, _thump(200, 0.12))),
        "laser": shaped(sine(glide(2400, 500, 0.14), sine(glide(900, 300, 0.14)) * 2), 0.05),
        "plasma": mix((0, _zap(1500, 60, 0.4, 0.2)), (0, _thump(240, 0.3)), (0, _whoosh(9000, 1500, 0.3))),
        "charge": shaped(triangle(glide(180, 1100, 0.7) * (1 + 0.05 * np.sin(clock(0.7) * 170))), 9, 0.3, 0.05),
        "launch": mix((0, _thump(260, 0.12)), (0, _whoosh(1500, 9000, 0.3))),
        "lob": mix((0, _thump(420, 0.16)), (0, _burst(1800, 500, 0.08) * 0.6)),
        "slash": _whoosh(16000, 2500, 0.14),
        "reload": mix((0, _burst(9000, 5000, 0.04)), (0.12, _burst(5000, 3000, 0.06)), (0.12, _zap(300, 500, 0.04))),
        "steam": shaped(band(noise(glide(30000, 9000, 0.6)), 2500, 9000), 0.18, 0.02),
        "enemy_shot": _zap(520, 230, 0.14, 0.15),
        "hit": mix((0, _burst(6000, 1500, 0.06)), (0, _zap(330, 160, 0.05) * 0.7)),
        "clink": shaped(sine(glide(2100, 2050, 0.12), sine(glide(2970, 2900, 0.12)) * 1.5), 0.022),
        "big_boom": mix((0, _boom(0.7, 4)), (0.18, _boom(0.6, 5) * 0.7), (0.4, _boom(1.5, 6))),
        "jump": shaped(band(pulse(glide(230, 620, 0.13)), 60, 2500), 0.06),
        "land": mix((0, _thump(150, 0.08)), (0, _burst(1500, 500, 0.06) * 0.5)),
        "splash": mix((0, _whoosh(12000, 2500, 0.3)), (0.03, shaped(sine(glide(300, 900, 0.08)), 0.03) * 0.4)),
        "hurt": mix((0, _zap(700, 120, 0.26, 0.2)), (0, _burst(3000, 600, 0.18))),
        "death": mix(
            (0, _boom(0.5, 7) * 0.7),
            *((step * 0.11, _zap(900 * 0.78**step, 500 * 0.78**step, 0.16)) for step in range(6)),
        ),
        "respawn": _chime(0.05, -5, 2, 7, 14, 19),
        "coin": _chime(0.055, 14, 19),
        "heal": _chime(0.07, 3, 7, 10, 15),
        "power_up": _chime(0.045, -2, 2, 5, 10, 14, 17, 22),
        "extra_life": _chime(0.09, 7, 10, 19, 15, 17, 22),
        "build": mix(
            (0, _burst(4000, 1500, 0.07)), (0.1, _burst(4000, 1500, 0.07, 1)), (0.2, _chime(0.07, 3, 10, 15) * 0.6)
        ),
        "door": mix((0, shaped(band(noise(glide(300, 500, 0.5)), 40, 900), 2, 0.03)), (0.45, _boom(0.25, 8) * 0.7)),
        "siren": _siren(),
        "horn": mix((0, brass(220, 0.2)), (0.22, brass(330, 0.6))),
        "menu_move": _zap(880, 880, 0.05),
        "menu_accept": _chime(0.06, 7, 14),
        "menu_back": _chime(0.06, 2, -5),
    }
    return {name: samples * 0.85 / np.abs(samples).max() for name, samples in (rifles | booms | sounds).items()}

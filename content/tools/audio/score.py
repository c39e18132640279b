"""A small notation for music, and the mixer that plays it.

Time is in sixteenths, sixteen to the bar. A tune is words such as `e5:4` (pitch and length) and `-:2`
(a rest), with `|` between bars; a word with no length keeps the last one. Chords are one word a bar.
"""

from dataclasses import dataclass

import numpy as np

from .instruments import DRUMS, Instrument
from .synth import RATE, Samples

BAR = 16
TAIL_SECONDS = 2.0
SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}


def _pitch_class(name: str) -> int:
    return SEMITONES[name[0].lower()] + name[1:].count("#") - name[1:].count("b")


def _hertz(midi: int) -> float:
    return float(440 * 2 ** ((midi - 69) / 12))


def _chord_note(chord: str, degree: int, lowest: int) -> int:
    """Degrees 0, 1 and 2 are the triad whose root is at or above `lowest`; 3 is the octave."""
    root = lowest + (_pitch_class(chord) - lowest) % 12
    return root + 12 * (degree // 3) + (0, 3 if chord.endswith("m") else 4, 7)[degree % 3]


class Passage:
    """Some bars of stereo music over a row of chords. Each method adds one part."""

    def __init__(self, beats_a_minute: int, chords: str) -> None:
        self.chords = chords.split()
        self.step = round(RATE * 15 / beats_a_minute)
        self.length = len(self.chords) * BAR * self.step
        self.samples: Samples = np.zeros((self.length + round(TAIL_SECONDS * RATE), 2))

    def _add(self, at: int, sound: Samples, gain: float, pan: float) -> None:
        room = self.samples[at * self.step :][: len(sound)]
        room += np.outer(sound[: len(room)], np.sqrt([1 - pan, 1 + pan])) * gain

    def _note(self, voice: Instrument, midi: int, at: int, steps: int, gain: float, pan: float, echo: float) -> None:
        sound = voice(_hertz(midi), (steps - 0.12) * self.step / RATE)
        self._add(at, sound, gain, pan)
        if echo:
            self._add(at + 3, sound, gain * echo, -0.8)
            self._add(at + 6, sound, gain * echo**2, 0.8)

    def tune(self, voice: Instrument, notes: str, gain: float, bar: int = 0, octave: int = 0) -> "Passage":
        at, steps = bar * BAR, 0
        for measure in notes.split("|"):
            for word in measure.split():
                name, _, length = word.partition(":")
                steps = int(length or steps)
                if name != "-":
                    midi = _pitch_class(name[:-1]) + 12 * (int(name[-1]) + 1 + octave)
                    self._note(voice, midi, at, steps, gain, 0, 0.28)
                at += steps
            if at % BAR:
                raise ValueError(f"this bar is not {BAR} sixteenths long: {measure}")
        return self

    def figure(
        self, voice: Instrument, pattern: str, lowest: int, gain: float, pan: float = 0, bar: int = 0
    ) -> "Passage":
        """Plays one bar's pattern on every chord: a digit is a degree, `-` holds it and `.` rests."""
        for index, chord in list(enumerate(self.chords))[bar:]:
            for step, key in enumerate(pattern):
                if key.isdigit():
                    rest = pattern[step + 1 :]
                    steps = 1 + len(rest) - len(rest.lstrip("-"))
                    midi = _chord_note(chord, int(key), lowest)
                    self._note(voice, midi, index * BAR + step, steps, gain, pan, 0.3 if pan else 0)
        return self

    def pad(self, voice: Instrument, gain: float) -> "Passage":
        for index, chord in enumerate(self.chords):
            for degree in range(3):
                midi = 55 + (_chord_note(chord, degree, 55) - 55) % 12
                self._note(voice, midi, index * BAR, BAR, gain, (degree - 1) * 0.7, 0)
        return self

    def drums(self, gain: float, *lines: str) -> "Passage":
        """Each line repeats to the end, with a letter of `DRUMS` or a `.` for each sixteenth."""
        for line in lines:
            for at in range(len(self.chords) * BAR):
                key = line[at % len(line)]
                if key != ".":
                    accent = 1 if at % 2 == 0 else 0.7
                    self._add(at, DRUMS[key], gain * accent, {"h": 0.4, "o": 0.4, "c": -0.4, "t": -0.3}.get(key, 0))
        return self

    def looped(self) -> Samples:
        """What rings on past the end is folded onto the start, so the loop has no seam."""
        body = self.samples[: self.length].copy()
        tail = self.samples[self.length :]
        body[: len(tail)] += tail
        return body

    def leading_into(self, loop: "Passage") -> Samples:
        """Ends on the loop's own last moments, so that the loop follows without a click."""
        body = self.samples[: self.length].copy()
        blend = np.linspace(0, 1, self.step // 2)[:, None]
        body[-len(blend) :] += (loop.looped()[-len(blend) :] - body[-len(blend) :]) * blend
        return body


@dataclass(frozen=True)
class Track:
    """An intro, a loop, an ending, and layers as long as the loop. A jingle has only an intro."""

    intro: Passage
    loop: Passage | None = None
    outro: Passage | None = None
    layer: tuple[str, Passage] | None = None

    def files(self) -> dict[str, Samples]:
        """Each part by name, all at one gain that leaves room for the layer."""
        parts = {"intro": self.intro.leading_into(self.loop) if self.loop else self.intro.samples}
        loudest = parts["intro"]
        if self.loop:
            parts["loop"] = loudest = self.loop.looped()
        if self.layer:
            parts[self.layer[0]] = self.layer[1].looped()
            loudest = loudest + parts[self.layer[0]]
        if self.outro:
            parts["outro"] = self.outro.samples
        gain = 0.85 / max(float(np.abs(part).max()) for part in [loudest, *parts.values()])
        return {name: samples * gain for name, samples in parts.items()}

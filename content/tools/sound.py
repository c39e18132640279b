"""Synthesizes the demo's effects into `sound/` and its music into `music/`. Needs `oggenc`."""

import wave
from pathlib import Path

from audio import effects, songs, synth

PROJECT = Path(__file__).resolve().parent.parent


def main() -> None:
    for folder in ("sound", "music"):
        (PROJECT / folder).mkdir(exist_ok=True)
    for name, samples in effects.effects().items():
        with wave.open(str(PROJECT / "sound" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, synth.RATE, 0, "NONE", ""))
            file.writeframes(synth.pcm(samples))
    for name, track in songs.tracks().items():
        for part, samples in track.files().items():
            synth.write_ogg(samples, PROJECT / "music" / f"{name}_{part}.ogg")


if __name__ == "__main__":
    main()

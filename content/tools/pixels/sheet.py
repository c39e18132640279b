"""Packs clips into a PNG, with the JSON that Aseprite would export for it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from PIL import Image

from .canvas import Canvas

SHEET_WIDTH_PX = 768


@dataclass(frozen=True)
class Clip:
    """Frames of one size, each shown for `frame_ms`."""

    frames: list[Canvas]
    frame_ms: int = 100
    loops: bool = True


Sheet: TypeAlias = dict[str, Clip]


def cycle(draw: Callable[[float], Canvas], frames: int, frame_ms: int = 100, loops: bool = True) -> Clip:
    """A clip of `draw(phase)`, for phases from 0 up to but not including 1."""
    return Clip([draw(frame / frames) for frame in range(frames)], frame_ms, loops)


def grid(frames: list[Canvas], columns: int) -> Image.Image:
    width, height = frames[0].width, frames[0].height
    image = Image.new("RGBA", (columns * width, -(-len(frames) // columns) * height))
    for index, frame in enumerate(frames):
        image.paste(frame.image(), (index % columns * width, index // columns * height))
    return image


def write(sheet: Sheet, path: Path) -> None:
    """Writes `path`, a PNG, and the JSON beside it."""
    frames = [frame for clip in sheet.values() for frame in clip.frames]
    width, height = frames[0].width, frames[0].height
    columns = min(len(frames), SHEET_WIDTH_PX // width)
    image = grid(frames, columns)
    image.save(path, optimize=True)

    cells: list[str] = []
    tags: list[str] = []
    for name, clip in sheet.items():
        tag = {"name": name, "from": len(cells), "to": len(cells) + len(clip.frames) - 1, "direction": "forward"}
        tags.append(json.dumps(tag if clip.loops else tag | {"repeat": "1"}))
        for _ in clip.frames:
            row, column = divmod(len(cells), columns)
            place = {"x": column * width, "y": row * height, "w": width, "h": height}
            cells.append(json.dumps({"frame": place, "duration": clip.frame_ms}))
    size = json.dumps({"w": image.width, "h": image.height})
    between = ",\n  "
    path.with_suffix(".json").write_text(
        f'{{"frames": [\n  {between.join(cells)}\n], "meta": {{"image": "{path.name}", "size": {size}, '
        f'"frameTags": [\n  {between.join(tags)}\n]}}}}\n'
    )

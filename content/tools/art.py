"""Draws all of the demo's art into `art/`."""

from pathlib import Path

from pixels import backdrops, blasts, bosses, font, hero, items, machines, scenery, sheet, soldiers, tiles

ART = Path(__file__).resolve().parent.parent / "art"


def main() -> None:
    groups = {
        "heroes": hero.sheets(),
        "enemies": soldiers.sheets() | machines.sheets() | bosses.sheets(),
        "items": items.sheets(),
        "effects": blasts.sheets(),
    }
    for folder, sheets in groups.items():
        (ART / folder).mkdir(parents=True, exist_ok=True)
        for name, clips in sheets.items():
            sheet.write(clips, ART / folder / f"{name}.png")
    for folder, pictures in {"backdrops": backdrops.layers(), "scenery": scenery.props()}.items():
        (ART / folder).mkdir(exist_ok=True)
        for name, picture in pictures.items():
            picture.image().save(ART / folder / f"{name}.png", optimize=True)
    sheet.grid(tiles.tileset(), tiles.COLUMNS).save(ART / "tiles.png", optimize=True)
    sheet.grid(font.glyphs(), 16).save(ART / "font.png", optimize=True)
    tiles.door().image().save(ART / "gate.png", optimize=True)
    font.logo().image().save(ART / "logo.png", optimize=True)


if __name__ == "__main__":
    main()

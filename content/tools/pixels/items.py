"""Shots, pickups, hazards and platforms. Friendly shots are gold or blue, and hostile ones pink."""

from functools import partial

from .canvas import Canvas, polar, wave
from .font import lettering
from .machines import exhaust
from .palette import BLUE, COPPER, EARTH, GOLD, INK, LEAF, NIGHT, PINK, RED, STEEL, TEAL, VIOLET, WHITE, Ramp
from .sheet import Clip, Sheet, cycle

HEART = ".rr.rr. rRRrRRr rwRRRRr rRRRRRr .rRRRr. ..rRr.. ...r..."


def bolt(ramp: Ramp, length: float, radius: float, phase: float) -> Canvas:
    canvas = Canvas(32, 16)
    tail = length * (1 if phase < 0.5 else 0.75)
    for tone, share in ((2, 1.0), (3, 0.75), (4, 0.45)):
        canvas.fill(canvas.limb((2, 0), (2 - tail * share, 0), radius * share, 0.6), ramp[tone])
    return canvas


def orb(ramp: Ramp, radius: float, phase: float) -> Canvas:
    canvas = Canvas(20, 20)
    canvas.fill(canvas.disc(0, 0, radius), ramp[2])
    canvas.glow(0, 0, radius + 0.9 * (phase < 0.5), ramp)
    return canvas.outlined(ramp[0])


def missile(ramp: Ramp, flame: Ramp, phase: float) -> Canvas:
    canvas = Canvas(32, 12)
    canvas.solid(canvas.polygon((-6, -4), (-1, 0), (-6, 4)), ramp)
    canvas.solid(canvas.box(-5, -2, 3, 2), STEEL, 3, seam=False)
    canvas.solid(canvas.polygon((2, -2), (5, -2), (8, 0), (5, 2), (2, 2)), ramp, seam=False)
    canvas.outlined()
    exhaust(canvas, canvas.turned((-6, 0), 180), 5 + 3 * (phase < 0.5), 2.2, flame)
    return canvas


def bomb(ramp: Ramp, lamp: Ramp, phase: float) -> Canvas:
    canvas = Canvas(16, 16)
    canvas.solid(canvas.disc(0, 0, 4.2), ramp, depth=2)
    canvas.glow(*polar((0, 0), phase * 360, 2.5), 2.2, lamp)
    return canvas.outlined()


def coin(phase: float) -> Canvas:
    """A spinning cog: the Foundry's scrap is the game's money."""
    canvas = Canvas(16, 16)
    width = (1, 0.8, 0.45, 0.2, 0.45, 0.8)[int(phase * 6)]
    cog = canvas.disc(0, 0, 4.6 * width + 0.3, 4.6)
    for tooth in range(8):
        x, y = polar((0, 0), tooth * 45, 4.8)
        cog |= canvas.disc(x * width, y, 1.3)
    canvas.solid(cog, GOLD, 3 if phase < 0.5 else 2, depth=2)
    canvas.fill(canvas.disc(0, 0, 1.8 * width, 1.8), GOLD[0])
    return canvas.outlined(EARTH[0])


def capsule(letter: str, ramp: Ramp, phase: float) -> Canvas:
    canvas = Canvas(28, 20)
    lift = wave(phase) * 2
    canvas.solid(canvas.mirrored().polygon((5, -3), (13, -5 - lift), (11, 1 - lift), (6, 4)), STEEL, 3)
    canvas.solid(canvas.box(-7, -7, 7, 7, 4), ramp, depth=2)
    glyph = lettering(letter)
    glyph.fill(glyph.drawn, WHITE if phase < 0.75 else GOLD[3])
    canvas.paste(glyph, -(glyph.width // 2), -4)
    return canvas.outlined()


def medkit(phase: float) -> Canvas:
    canvas = Canvas(20, 16)
    canvas.solid(canvas.box(-3, -7, 3, -3, 1), STEEL, 1)
    canvas.solid(canvas.box(-7, -5, 7, 6, 2), STEEL, 4, depth=2)
    canvas.fill(canvas.box(-1, -3, 1, 3) | canvas.box(-3, -1, 3, 1), LEAF[2 + (phase < 0.5)])
    return canvas.outlined()


def shield(ramp: Ramp, size: float, phase: float) -> Canvas:
    canvas = Canvas(2 * int(size) + 4, 2 * int(size) + 4)
    plate = canvas.mirrored().polygon(
        (-1, -size), (size * 0.9, -size * 0.8), (size * 0.8, size * 0.3), (-1, size * 1.2)
    )
    canvas.solid(plate, ramp, 3)
    canvas.tint(plate & (canvas.x > 0), -1)
    canvas.tint(abs(canvas.x + canvas.y + 12 - phase * 40) < 1.5, 2)
    return canvas.outlined()


def heart(ramp: Ramp) -> Canvas:
    canvas = Canvas(10, 10, (0, 0))
    canvas.stamp(HEART, {"r": ramp[2], "R": ramp[3] if ramp is RED else ramp[2], "w": ramp[4]}, 1, 1)
    return canvas.outlined()


def saw(phase: float) -> Canvas:
    canvas = Canvas(32, 32)
    blade = canvas.disc(0, 0, 9.5)
    for tooth in range(8):
        blade |= canvas.turned((0, 0), (tooth + phase) * 45).polygon((7, -5), (14, 2), (7, 2))
    canvas.solid(blade, STEEL, 3, depth=2)
    canvas.solid(canvas.disc(0, 0, 5), RED, depth=2)
    canvas.glow(0, 0, 2, PINK)
    return canvas.outlined()


def flame(phase: float) -> Canvas:
    canvas = Canvas(20, 48, (10, 48))
    for tone, share in ((RED[2], 1.0), (COPPER[3], 0.8), (GOLD[3], 0.6), (GOLD[4], 0.35)):
        for puff in range(7):
            rise = (puff + phase) / 7
            radius = (3 + 22 * rise * (1 - rise)) * share
            canvas.fill(canvas.disc(wave(rise * 2.3) * 1.5, -rise * 44 * (0.5 + share / 2), radius), tone)
    return canvas


def arc(phase: float) -> Canvas:
    """A length of lightning that tiles downwards."""
    canvas = Canvas(16, 32, (8, 0))
    turns = [(0.0, 0.0), *((5 * wave(phase * 3 + turn * 0.43), turn * 6.4) for turn in range(1, 5)), (0.0, 32.0)]
    for colour, radius in ((PINK[1], 2.6), (PINK[3], 1.5), (WHITE, 0.8)):
        for start, end in zip(turns, turns[1:], strict=False):
            canvas.fill(canvas.limb(start, end, radius), colour)
    return canvas


def lift(phase: float) -> Canvas:
    canvas = Canvas(52, 28)
    both = canvas.mirrored()
    canvas.solid(both.box(10, 2, 18, 7, 1), STEEL, 1)
    canvas.solid(canvas.box(-24, -4, 24, 4, 2), STEEL, depth=2)
    canvas.fill(canvas.box(-22, -1, 22, 2), STEEL[0])
    canvas.fill(canvas.box(-22, -1, 22, 2) & ((canvas.x + canvas.y) % 8 < 4), GOLD[2])
    canvas.outlined()
    for side in (-1, 1):
        exhaust(canvas, canvas.turned((side * 14, 8), 90), 4 + 2 * (phase < 0.5), 2.6, BLUE)
    return canvas


def crusher() -> Canvas:
    canvas = Canvas(36, 160, (18, 144))
    canvas.solid(canvas.box(-4, -150, 4, -12), STEEL, 3, depth=3)
    canvas.tint(canvas.box(1, -150, 4, -12), -1)
    canvas.solid(canvas.box(-16, -16, 16, 15, 2), COPPER, depth=4)
    canvas.solid(canvas.box(-16, 7, 16, 15), STEEL, 1)
    canvas.fill(canvas.box(-15, 9, 15, 13) & ((canvas.x + canvas.y) % 8 < 4), GOLD[3])
    canvas.fill(canvas.box(-11, -7, 11, 1, 2), INK)
    canvas.fill(canvas.mirrored().polygon((2, -3), (9, -6), (9, -1), (2, -1)), PINK[2])
    return canvas.outlined()


def beacon(ramp: Ramp, phase: float) -> Canvas:
    """Marks a pad where a tower can be built."""
    canvas = Canvas(24, 32)
    ring = canvas.disc(0, 2, 9, 6) & ~canvas.disc(0, 2, 7, 4)
    canvas.fill(ring, ramp[3 + (phase < 0.25)])
    y = -6 + round(wave(phase) * 1.5)
    tool = Canvas(24, 32)
    pen = tool.turned((0, y), -45)
    tool.solid((pen.limb((-6, 0), (3, 0), 1.6) | pen.disc(4, 0, 3.8)) & ~pen.box(4, -1.3, 9, 1.3), ramp, 3)
    canvas.paste(tool.outlined())
    return canvas


def sheets() -> dict[str, Sheet]:
    looping = {
        "bullet": cycle(partial(bolt, GOLD, 9, 2.6), 2, 40),
        "pellet": cycle(partial(orb, COPPER, 3.2), 2, 50),
        "plasma": cycle(partial(bolt, BLUE, 16, 5.5), 2, 40),
        "tracer": cycle(partial(bolt, BLUE, 10, 2.2), 2, 40),
        "frost": cycle(partial(bolt, TEAL, 8, 3.4), 2, 60),
        "seeker": cycle(partial(missile, TEAL, GOLD), 2, 40),
        "shell": cycle(partial(bomb, LEAF, GOLD), 4, 70),
        "orb": cycle(partial(orb, PINK, 3.2), 2, 80),
        "big_orb": cycle(partial(orb, PINK, 5.8), 2, 80),
        "needle": cycle(partial(bolt, PINK, 10, 3), 2, 50),
        "missile": cycle(partial(missile, RED, PINK), 2, 40),
        "grenade": cycle(partial(bomb, VIOLET, PINK), 4, 70),
        "coin": cycle(coin, 6, 90),
        "medkit": cycle(medkit, 2, 300),
        "vest": cycle(partial(shield, BLUE, 7), 8, 90),
        "saw": cycle(saw, 3, 40),
        "flame": cycle(flame, 4, 60),
        "arc": cycle(arc, 4, 60),
        "lift": cycle(lift, 2, 60),
        "crusher": Clip([crusher()]),
    }
    prizes = {
        "spread_gun": ("S", RED), "laser_gun": ("L", BLUE), "plasma_gun": ("C", VIOLET), "seeker_pod": ("H", TEAL),
        "overdrive": ("R", COPPER), "barrier": ("B", STEEL), "extra_life": ("1", LEAF), "power_up": ("P", RED),
    }  # fmt: skip
    looping |= {name: cycle(partial(capsule, *prize), 4, 110) for name, prize in prizes.items()}
    pads = {"gun_pad": BLUE, "frost_pad": TEAL, "mortar_pad": VIOLET}
    looping |= {name: cycle(partial(beacon, ramp), 8, 100) for name, ramp in pads.items()}
    return {name: {"idle": clip} for name, clip in looping.items()} | {
        "heart": {"full": Clip([heart(RED)]), "empty": Clip([heart(NIGHT)])},
        "plate": {"full": Clip([shield(BLUE, 3.6, 0.9)]), "empty": Clip([Canvas(10, 10)])},
    }

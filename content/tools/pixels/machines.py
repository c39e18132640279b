"""The Foundry's small machines, and the towers that fight them. All face right."""

from collections.abc import Callable
from functools import partial

from .canvas import Canvas, Pen, polar, wave
from .palette import BLUE, COPPER, EARTH, GOLD, INK, PINK, RED, STEEL, STONE, TEAL, VIOLET, WHITE, Ramp
from .sheet import Sheet, cycle

AIMS = {"": 0, "_up_forward": -45, "_up": -90, "_down_forward": 45, "_down": 90}


def eye(canvas: Canvas, x: float, y: float, radius: float, ramp: Ramp = PINK) -> None:
    canvas.fill(canvas.disc(x, y, radius + 1), INK)
    canvas.glow(x, y, radius, ramp)


def rotor(canvas: Canvas, x: float, y: float, radius: float, phase: float) -> None:
    """Blades seen edge on. Draw them after the outline, so that they look blurred."""
    reach = radius * (1, 0.65, 0.3, 0.65)[int(phase * 4) % 4]
    canvas.fill(canvas.box(x - radius, y - 1, x + radius, y) & canvas.dither(0.5), STEEL[3])
    canvas.fill(canvas.box(x - reach, y - 1, x + reach, y), STEEL[4])


def exhaust(canvas: Canvas, pen: Pen, length: float, radius: float, ramp: Ramp) -> None:
    """A flame that leaves the pen's origin along its x axis."""
    canvas.fill(pen.limb((0, 0), (length, 0), radius, 0.4) & (pen.x > 0), ramp[2])
    canvas.fill(pen.limb((0, 0), (length * 0.6, 0), radius * 0.6, 0.4) & (pen.x > 0), ramp[4])


def drone(phase: float) -> Canvas:
    canvas = Canvas(32, 28)
    canvas.solid(canvas.box(-1, -10, 1, -4) | canvas.limb((-4, -1), (-11, -3), 1.5, 1), STEEL)
    canvas.solid(canvas.limb((0, 6), (7, 8), 1.3), STEEL)
    canvas.solid(canvas.disc(0, 0, 7.5, 6.5), COPPER, depth=3)
    canvas.tint(canvas.box(-8, 0, 8, 1), -1)
    eye(canvas, 3, 0, 2.8)
    canvas.outlined()
    rotor(canvas, 0, -10, 12, phase)
    return canvas


def hopper(stretch: float, phase: float) -> Canvas:
    canvas = Canvas(36, 32)
    y = round(1 - stretch * 3 + (phase >= 0.5))
    canvas.solid(canvas.limb((5, y + 2), (8 + stretch * 3, 6 - stretch * 2), 1.3), STEEL)
    canvas.solid(canvas.turned((1, y), -12 - stretch * 14).disc(0, 0, 9, 5.5), GOLD, depth=3)
    canvas.solid(canvas.disc(5, y - 5, 3.6), GOLD)
    eye(canvas, 6, y - 5, 2)
    canvas.fill(canvas.box(4, y, 10, y + 1) & canvas.drawn, INK)
    knee, heel = (-1 - stretch * 7, y + stretch * 6), (-8 - stretch * 3, 6 + stretch * 3)
    canvas.solid(canvas.limb(knee, heel, 1.4) | canvas.limb(heel, polar(heel, stretch * 110, 6 - stretch), 1), STEEL, 3)
    canvas.solid(canvas.limb((-5, y + 1), knee, 3.4, 2.2), COPPER, depth=2)
    return canvas.outlined()


def piranha(tilt: float, phase: float) -> Canvas:
    canvas = Canvas(32, 32)
    pen = canvas.turned((0, 0), tilt)
    flick = wave(phase + 0.25) * 2
    canvas.solid(pen.polygon((-5, 0), (-13, -5 + flick), (-11, flick), (-13, 5 + flick)), RED)
    canvas.solid(pen.polygon((-4, -3), (-4, -9), (3, -4)), RED)
    gape = 2.5 + flick / 2
    jaws = pen.polygon((2, 1), (10, 1 - gape), (10, 1 + gape))
    canvas.solid(pen.disc(1, 0, 8, 5.5) & ~jaws, STEEL, 3, depth=3)
    canvas.fill(jaws & pen.disc(1, 0, 8, 5.5), RED[0])
    canvas.fill(jaws & pen.disc(1, 0, 8, 5.5) & canvas.dither(0.5), WHITE)
    eye(canvas, *polar((0, 0), tilt - 40, 4), 1.3)
    return canvas.outlined()


def supply_pod(phase: float) -> Canvas:
    canvas = Canvas(40, 28)
    both = canvas.mirrored()
    lift = wave(phase) * 5
    canvas.solid(both.polygon((5, -3), (17, -5 - lift), (14, -lift), (6, 4)), STEEL, 3, depth=2)
    canvas.solid(canvas.box(-8, -6, 8, 6, 5), TEAL, depth=3)
    canvas.fill(canvas.box(-1, -3, 1, 3) | canvas.box(-3, -1, 3, 1), GOLD[3 + (phase < 0.5)])
    return canvas.outlined()


def barrel(phase: float) -> Canvas:
    canvas = Canvas(20, 24)
    canvas.solid(canvas.box(-7, -9, 7, 9, 2), RED, depth=2)
    canvas.tint(canvas.box(-5, -8, -3, 8), 1)
    canvas.tint(canvas.box(4, -8, 7, 8), -1)
    canvas.solid(canvas.box(-8, -6, 8, -4) | canvas.box(-8, 5, 8, 7), STEEL)
    canvas.fill(canvas.polygon((0, -3.5), (3.5, 3), (-3.5, 3)), GOLD[3 + (phase < 0.5)])
    return canvas.outlined()


def cannon(aim: float, _phase: float) -> Canvas:
    canvas = Canvas(44, 44)
    gun = canvas.turned((0, -2), aim)
    canvas.solid(canvas.polygon((-12, 10), (-9, 1), (9, 1), (12, 10)), STEEL, 1, depth=2)
    canvas.fill(canvas.box(-10, 6, 10, 8) & ((canvas.x + canvas.y) % 6 < 3), GOLD[2])
    canvas.solid(gun.box(4, -2, 16, 2) | gun.box(14, -3, 18, 3), STEEL, depth=2)
    canvas.solid(canvas.disc(0, -2, 8.5, 8) & (canvas.y < 4), COPPER, depth=4)
    eye(canvas, *polar((0, -2), aim, 3), 2.4)
    return canvas.outlined()


def dart(ramp: Ramp, phase: float) -> Canvas:
    canvas = Canvas(40, 24)
    fins = canvas.polygon((3, 0), (-8, -9), (-12, -9), (-7, 0), (-12, 9), (-8, 9))
    canvas.solid(fins, STEEL, depth=2)
    canvas.solid(canvas.disc(-2, 0, 8, 4.4) | canvas.polygon((0, -4), (13, 0.5), (0, 4)), ramp, depth=3)
    eye(canvas, 2, -1, 1.8)
    canvas.outlined()
    exhaust(canvas, canvas.turned((-11, 0), 180), 6 + 2 * (phase < 0.5), 2.4, PINK)
    return canvas


def wasp(phase: float) -> Canvas:
    canvas = Canvas(24, 20)
    tail = canvas.limb((-2, 1), (-7, 4), 3.3, 1)
    canvas.solid(tail, GOLD, 3)
    canvas.fill(tail & (canvas.x % 3 < 1), EARTH[0])
    canvas.solid(canvas.disc(3, 0, 3.4), COPPER, depth=2)
    canvas.fill(canvas.box(4, -1, 6, 1), PINK[3])
    canvas.solid(canvas.turned((1, -2), -100 if phase < 0.5 else -155).disc(4, 0, 4, 1.8), BLUE, 4, seam=False)
    return canvas.outlined()


def gunship(phase: float) -> Canvas:
    canvas = Canvas(64, 44)
    canvas.solid(canvas.limb((-10, -2), (-26, -5), 4, 2) | canvas.limb((-26, -4), (-28, -12), 2, 1), RED, depth=2)
    canvas.solid(canvas.box(-4, -16, 0, -8) | canvas.box(-9, -13, 5, -6, 2), STEEL, depth=2)
    canvas.solid(canvas.box(8, 9, 25, 12) | canvas.disc(9, 9, 5), STEEL, depth=2)
    hull = canvas.box(-15, -9, 12, 10, 7) | canvas.disc(9, 2, 12, 8)
    canvas.solid(hull, RED, depth=5)
    canvas.tint(hull & ((abs(canvas.x + 6.5) < 0.5) | (abs(canvas.x - 4.5) < 0.5)), -1)
    canvas.solid(canvas.box(-13, 3, 3, 11, 3), STEEL, 2, depth=3)
    canvas.dots(GOLD[3], (1, 5), (1, 8), (-11, -4), (-3, -5), (1, -5))
    eye(canvas, 13, 0, 4)
    canvas.outlined()
    rotor(canvas, -2, -16, 24, phase)
    return canvas


def mine(phase: float) -> Canvas:
    canvas = Canvas(28, 28)
    for spike in range(8):
        canvas.solid(canvas.limb((0, 0), polar((0, 0), (spike + phase) * 45, 11), 3, 0.7), STEEL, 3, seam=False)
    canvas.solid(canvas.disc(0, 0, 7.5), VIOLET, depth=4)
    eye(canvas, 0, 0, 2.4 + wave(phase) * 0.8)
    return canvas.outlined()


def beetle(ramp: Ramp, size: float, phase: float) -> Canvas:
    canvas = Canvas(40, 32)
    for leg in range(3):
        x = (leg - 1) * size * 0.65
        step = wave(phase + leg / 2)
        foot = (x * 1.3 + step * 2, size * 0.55 + 2 - max(0, wave(phase + leg / 2 + 0.25)) * 1.5)
        canvas.solid(canvas.limb((x, 0), foot, 1.5, 0.8), STEEL, 3)
    bob = round(wave(phase * 2 + 0.25) * 0.6)
    canvas.solid(canvas.limb((size, bob), (size * 1.55, bob - size * 0.55), size * 0.25, 0.5), STEEL, 3)
    canvas.solid(canvas.disc(size * 0.85, bob + 1, size * 0.45), STEEL, depth=2)
    shell = canvas.disc(-1, bob, size, size * 0.9) & (canvas.y < bob + size * 0.4)
    canvas.solid(shell, ramp, depth=int(size / 2))
    canvas.tint(shell & (abs((canvas.x + 1 + canvas.y**2 / 30) % (size * 0.7)) < 1), -1)
    canvas.glow(size + 0.5, bob + 0.5, 1.7, PINK)
    return canvas.outlined()


def tower(ramp: Ramp, length: float, bore: float, aim: float, _phase: float) -> Canvas:
    canvas = Canvas(40, 40)
    canvas.solid(canvas.box(-8, -1, 8, 8, 2), STEEL, 2, depth=3)
    canvas.fill(canvas.box(-5, 5, 5, 6), ramp[3])
    gun = canvas.turned((0, -4), aim)
    canvas.solid(canvas.disc(0, -4, 7, 6), ramp, depth=3)
    canvas.solid(gun.box(1, -bore, length, bore) | gun.box(length - 3, -bore - 1, length, bore + 1), STEEL, 3, depth=2)
    canvas.glow(*polar((0, -4), aim, -2), 2, TEAL)
    return canvas.outlined()


def reactor(phase: float) -> Canvas:
    canvas = Canvas(48, 64)
    both = canvas.mirrored()
    canvas.solid(canvas.box(-16, 6, 16, 16, 3), STONE, depth=3)
    canvas.solid(canvas.disc(0, 6, 13, 5), STEEL, 2, depth=2)
    canvas.fill(canvas.disc(0, 5, 8, 2.5), TEAL[3])
    y = -11 + round(wave(phase) * 2)
    crystal = both.polygon((-1, y - 14), (8, y - 2), (-1, y + 14))
    canvas.fill(crystal, TEAL[3])
    canvas.tint(crystal & (canvas.x > 0), -1)
    canvas.tint(crystal & (canvas.y > y - 2), -1)
    canvas.tint(crystal & (abs(canvas.x - canvas.y + y - 24 + phase * 48) < 2.5), 2)
    canvas.solid(both.limb((13, 7), (15, -4), 2.6, 2) | both.limb((15, -4), (12, -12), 2, 0.8), STEEL, 3, depth=2)
    return canvas.outlined()


def _aiming(draw: Callable[[float, float], Canvas]) -> Sheet:
    return {"idle" + suffix: cycle(partial(draw, aim), 1) for suffix, aim in AIMS.items()}


def _airborne(draw: Callable[[float, float], Canvas], rising: float, falling: float) -> Sheet:
    poses = {"idle": 0, "jump": rising, "fall": falling}
    return {state: cycle(partial(draw, pose), 2, 160) for state, pose in poses.items()}


def sheets() -> dict[str, Sheet]:
    return {
        "drone": {"idle": cycle(drone, 4, 40)},
        "hopper": _airborne(hopper, 1, 0.5),
        "piranha": _airborne(piranha, -60, 60),
        "supply_pod": {"idle": cycle(supply_pod, 6, 70)},
        "barrel": {"idle": cycle(barrel, 2, 400)},
        "cannon": _aiming(cannon),
        "dart": {"idle": cycle(partial(dart, COPPER), 2, 50)},
        "escort": {"idle": cycle(partial(dart, RED), 2, 50)},
        "wasp": {"idle": cycle(wasp, 2, 40)},
        "gunship": {"idle": cycle(gunship, 4, 40)},
        "mine": {"idle": cycle(mine, 4, 120)},
        "crawler": {"idle": cycle(partial(beetle, COPPER, 7), 4, 110)},
        "skitter": {"idle": cycle(partial(beetle, GOLD, 5), 4, 60)},
        "hauler": {"idle": cycle(partial(beetle, RED, 11), 4, 170)},
        "gun_tower": _aiming(partial(tower, BLUE, 14, 1)),
        "frost_tower": _aiming(partial(tower, TEAL, 11, 2)),
        "mortar_tower": _aiming(partial(tower, VIOLET, 10, 3)),
        "reactor": {"idle": cycle(reactor, 8, 130)},
    }

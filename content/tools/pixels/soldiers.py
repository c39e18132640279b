"""The Foundry's two-legged robots. They face right, and frames are centred 12 px above the feet."""

from collections.abc import Callable
from functools import partial

from . import rig
from .canvas import Canvas, Point, polar, wave
from .palette import COPPER, GOLD, INK, PINK, RED, STEEL, VIOLET, Ramp
from .rig import Pose
from .sheet import Sheet, cycle

Gear = Callable[[Canvas, Point, float, bool], None]
"""Draws what a soldier carries, given the chest, the phase and whether it is attacking."""


def _leg(canvas: Canvas, hip: Point, foot: Point, ramp: Ramp, tone: int) -> None:
    knee = rig.knee(hip, foot)
    canvas.solid(canvas.limb(hip, knee, 1.4), STEEL, tone, seam=False)
    shin = canvas.limb(knee, foot, 1.5, 2) | canvas.box(foot[0] - 2, foot[1], foot[0] + 4, foot[1] + 2)
    canvas.solid(shin, ramp, tone)


def _soldier(ramp: Ramp, gear: Gear, posed: Callable[[float], Pose], attacks: bool, phase: float) -> Canvas:
    canvas = Canvas(48, 48, (24, 36))
    pose = posed(phase)
    x, y = pose.chest
    canvas.solid(canvas.box(x - 8, y - 7, x - 5, y + 1) | canvas.box(x - 9, y - 2, x - 3, y + 5, 1), STEEL, 1)
    _leg(canvas, (pose.hip[0] + 1, pose.hip[1]), pose.far_foot, ramp, 1)
    _leg(canvas, (pose.hip[0] - 1, pose.hip[1]), pose.near_foot, ramp, 2)
    canvas.solid(canvas.disc(*pose.hip, 3, 2), STEEL, 1)
    canvas.solid(canvas.box(x - 5, y - 3, x + 5, y + 5, 3), ramp, depth=3)
    canvas.solid(canvas.disc(x + 1, y - 6, 5, 5) & (canvas.y < y - 2), ramp, depth=2)
    canvas.fill(canvas.box(x, y - 7, x + 6, y - 4), INK)
    canvas.fill(canvas.box(x + 2, y - 6, x + 6, y - 5), PINK[3] if attacks else PINK[2])
    canvas.dots(PINK[4], (x + 4, y - 6))
    canvas.dots(ramp[4], (x - 1, y - 10), (x - 2, y - 9))
    gear(canvas, (x, y), phase, attacks)
    return canvas.outlined()


def _arm(canvas: Canvas, shoulder: Point, hand: Point) -> None:
    canvas.solid(canvas.limb(shoulder, hand, 1.4), STEEL, 2)
    canvas.solid(canvas.disc(*shoulder, 2.5), STEEL, 3)


def _claw(canvas: Canvas, chest: Point, phase: float, _attacks: bool) -> None:
    hand = polar(chest, 35 + 40 * wave(phase), 7)
    canvas.solid(canvas.limb(hand, polar(hand, -25 + 40 * wave(phase), 7), 2, 0.5), STEEL, 3)
    _arm(canvas, (chest[0] - 1, chest[1]), hand)


def _rifle(canvas: Canvas, chest: Point, phase: float, attacks: bool) -> None:
    x, y = chest
    gun = canvas.turned((x - 2 * (attacks and phase < 0.5), y + 2))
    canvas.solid(gun.box(0, -2, 9, 2) | gun.box(8, -1, 17, 1) | gun.box(14, -2, 16, 2), STEEL, 1)
    canvas.fill(gun.box(4, -1, 8, 0), PINK[2])
    canvas.solid(canvas.box(x - 4, y - 9, x + 8, y - 7), STEEL, 2, seam=False)
    _arm(canvas, (x - 1, y), (x + 5, y + 4))


def _mortar(canvas: Canvas, chest: Point, phase: float, attacks: bool) -> None:
    x, y = chest
    tube = canvas.turned(polar((x - 5, y + 1), -55, -3 * (attacks and phase < 0.5)), -55)
    canvas.solid(tube.box(-4, -2.5, 14, 2.5, 1), STEEL, 2, depth=2)
    canvas.solid(tube.box(12, -3.5, 15, 3.5), GOLD)
    _arm(canvas, (x - 1, y + 1), (x + 3, y + 3))


def _shield(canvas: Canvas, chest: Point, _phase: float, attacks: bool) -> None:
    x, y = chest
    canvas.solid(canvas.polygon((x - 5, y - 15), (x + 2, y - 14), (x + 4, y - 10), (x - 3, y - 10)), GOLD)
    canvas.glow(x - 8, y + 1, 3, PINK)
    _arm(canvas, (x - 1, y), (x + 7, y + 3))
    plate = canvas.box(x + 6, y - 7, x + 13, y + 15, 3)
    canvas.solid(plate, STEEL, 3, depth=3)
    band = plate & (abs(canvas.y - y - 4) < 3)
    canvas.fill(band, PINK[3] if attacks else GOLD[2])
    canvas.fill(band & ((canvas.x + canvas.y) % 4 < 2), STEEL[0])


def _sheet(ramp: Ramp, gear: Gear) -> Sheet:
    draw = partial(_soldier, ramp, gear)
    return {
        "idle": cycle(partial(draw, rig.standing, False), 2, 350),
        "run": cycle(partial(draw, rig.running, False), 8, 80),
        "jump": cycle(partial(draw, rig.rising, False), 1),
        "fall": cycle(partial(draw, rig.falling, False), 1),
        "idle_fire": cycle(partial(draw, lambda _: rig.standing(0.5), True), 2, 90),
    }


def sheets() -> dict[str, Sheet]:
    return {
        "runner": _sheet(COPPER, _claw),
        "rifleman": _sheet(RED, _rifle),
        "grenadier": _sheet(VIOLET, _mortar),
        "sergeant": _sheet(COPPER, _shield),
    }

"""A two-legged skeleton, shared by the hero and the robot soldiers. The feet stand on y = 0."""

import math
from dataclasses import dataclass

from .canvas import Point, polar, wave

BONE_PX = 5.4


@dataclass(frozen=True)
class Pose:
    """Where the hip and ankles are, and how far the chest leans ahead of the hip."""

    hip: Point
    near_foot: Point
    far_foot: Point
    lean: float = 0
    wind: float = 0.3

    @property
    def chest(self) -> Point:
        return round(self.hip[0] + self.lean), round(self.hip[1] - math.sqrt(36 - self.lean**2))


def knee(hip: Point, foot: Point) -> Point:
    """Where the knee goes, bending forward."""
    reach = min(math.dist(hip, foot) / (2 * BONE_PX), 1)
    toward_foot = math.degrees(math.atan2(foot[1] - hip[1], foot[0] - hip[0]))
    return polar(hip, toward_foot - math.degrees(math.acos(reach)), BONE_PX)


def standing(phase: float) -> Pose:
    return Pose((0, -11 + (phase >= 0.5)), (-4, -2), (3, -2))


def running(phase: float) -> Pose:
    ankles: list[Point] = [(7, -3), (3, -2), (-2, -2), (-7, -4), (-8, -7), (-4, -7), (1, -6), (6, -6)]
    step = int(phase * 8)
    bob = (0, 1, 0, -1)[step % 4]
    return Pose((-1, -11 + bob), ankles[step], ankles[(step + 4) % 8], lean=2, wind=1)


def rising(phase: float) -> Pose:
    return Pose((0, -12), (-4, -2), (3, -7 - (phase >= 0.5)), lean=1, wind=0.5)


def falling(phase: float) -> Pose:
    return Pose((0, -12), (-5, -5 - (phase >= 0.5)), (4, -3), wind=1.4)


def landing(phase: float) -> Pose:
    return Pose((-1, -8 - 2 * (phase >= 0.5)), (-5, -2), (4, -2), lean=2)


def crouching(_phase: float) -> Pose:
    return Pose((-4, -4), (-8, -2), (3, -2), lean=4)


def creeping(phase: float) -> Pose:
    return Pose((-4, -4), (-3 + 4 * wave(phase), -2), (-2 - 4 * wave(phase), -2), lean=4)


def hovering(phase: float) -> Pose:
    bob = round(wave(phase) * 0.8)
    return Pose((-1, -11 + bob), (-5, -3 + bob), (-1, -5 + bob), lean=1, wind=1)


def reeling(_phase: float) -> Pose:
    return Pose((1, -11), (4, -3), (8, -7), lean=-3, wind=1.5)

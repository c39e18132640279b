"""Kit, the hero: on foot, with a jet pack, and in her plane."""

from collections.abc import Callable
from functools import partial

from . import rig
from .canvas import Canvas, Point, polar, wave
from .palette import BLUE, EARTH, GOLD, INK, RED, SKIN, STEEL, TEAL, WHITE, Ramp
from .rig import Pose
from .sheet import Clip, Sheet, cycle

# A frame is centred on the middle of the standing collider, 13 px above the feet.
FRAME_PX = 48
FEET = (24, 37)
AIMS = {"": 0, "_up_forward": -45, "_up": -90, "_down_forward": 45, "_down": 90}

KEYS = {
    "h": GOLD[1], "H": GOLD[2], "Y": GOLD[3], "y": GOLD[4], "s": SKIN[2], "S": SKIN[3], "k": INK,
    "w": WHITE, "t": STEEL[1], "T": TEAL[3], "e": EARTH[1], "m": SKIN[1],
}  # fmt: skip
HEAD = """
    ...HYYYH...
    .HYYyyYttt.
    HYYYYYtwTTt
    eeeeeetTTTt
    HHYHYHHtttY
    hHHhsSwkSS.
    hHhSsSwkSSS
    .hhssSSSSS.
    ...mssSSm..
"""
HEAD_HURT = HEAD.replace("hsSwkSS.", "hsSkkSS.").replace("SsSwkSSS", "SsSSSSSS").replace("sSSSSS.", "sSSkkS.")
HEAD_BEHIND = """
    ..HYYYYH..
    .HYyyYYYH.
    HYYYYYYYHH
    eeeeeeeeee
    HHYHYYHHHh
    shHHYYHHhs
    .hHhYHhHh.
    ..hhYHhh..
    ....Hh....
"""


def _leg(canvas: Canvas, hip: Point, foot: Point, tone: int) -> None:
    knee = rig.knee(hip, foot)
    canvas.solid(canvas.limb(hip, knee, 2.3, 1.9), BLUE, tone - 1)
    boot = canvas.limb(knee, foot, 1.6) | canvas.box(foot[0] - 2, foot[1] - 1, foot[0] + 3, foot[1] + 2)
    canvas.solid(boot, STEEL, tone, seam=False)


def _streamer(canvas: Canvas, root: Point, phase: float, wind: float, links: int, ramp: Ramp) -> None:
    """A scarf or ponytail: it hangs in still air and streams in a wind."""
    mask = canvas.disc(*root, 1.5)
    for link in range(links):
        tip = polar(root, 105 + 68 * wind + wave(phase - link / 4) * (10 + 16 * wind), 2.6)
        mask |= canvas.limb(root, tip, 1.6 - link * 0.15)
        root = tip
    canvas.solid(mask, ramp, seam=False)


def _rifle(canvas: Canvas, chest: Point, aim: float, kick: float) -> None:
    grip = (chest[0] + (6 if abs(aim) == 90 else 2 if aim < 0 else 0), chest[1] + 2)
    gun = canvas.turned(polar(grip, aim, -kick), aim)
    canvas.solid(gun.box(8, -1, 15, 1), STEEL, 2)
    canvas.solid(gun.box(-1, -2, 10, 2) | gun.box(3, 1, 6, 4) | gun.box(13, -2, 15, 1), STEEL, 1)
    canvas.fill(gun.box(4, -1, 9, 0), TEAL[3])
    shoulder = (chest[0] - 1, chest[1])
    hand = polar(polar(grip, aim, 4 - kick), aim + 90, 2)
    elbow = ((shoulder[0] + hand[0]) / 2 - 1.5, (shoulder[1] + hand[1]) / 2 + 1.5)
    canvas.solid(canvas.limb(shoulder, elbow, 1.5) | canvas.limb(elbow, hand, 1.3), SKIN, 3, seam=False)
    canvas.solid(canvas.disc(*hand, 1.6), EARTH, 3, seam=False)
    canvas.solid(canvas.disc(*shoulder, 2.4), STEEL, 3, seam=False)


def _body(pose: Pose, phase: float, head: str = HEAD, jet: bool = False) -> Canvas:
    canvas = Canvas(FRAME_PX, FRAME_PX, FEET)
    x, y = pose.chest
    _streamer(canvas, (x - 2, y - 2), phase, pose.wind, 4, RED)
    if jet:
        flame = 9 + 3 * (int(phase * 4) % 2)
        canvas.fill(canvas.limb((x - 7, y + 6), (x - 9, y + 5 + flame), 2.6, 0.4), BLUE[3])
        canvas.fill(canvas.limb((x - 7, y + 6), (x - 8, y + 1 + flame), 1.4, 0.4), WHITE)
        canvas.solid(canvas.box(x - 10, y - 3, x - 3, y + 7, 2), RED, depth=2)
        canvas.fill(canvas.box(x - 10, y + 2, x - 3, y + 3), STEEL[4])
    _leg(canvas, (pose.hip[0] + 1, pose.hip[1]), pose.far_foot, 2)
    _leg(canvas, (pose.hip[0] - 1, pose.hip[1]), pose.near_foot, 3)
    canvas.solid(canvas.limb((pose.hip[0], pose.hip[1] - 1), (x, y + 1), 3, 3.8), BLUE, depth=2, seam=False)
    canvas.fill(canvas.box(pose.hip[0] - 3, pose.hip[1] - 1, pose.hip[0] + 3, pose.hip[1]), GOLD[2])
    _streamer(canvas, (x - 5, y - 9), phase + 0.3, pose.wind * 0.8, 2, GOLD)
    canvas.solid(canvas.box(x - 4, y - 4, x + 4, y - 1, 1), RED, seam=False)
    canvas.stamp(head, KEYS, x - 5, y - 12)
    return canvas


def _armed(posed: Callable[[float], Pose], aim: float, fires: bool, jet: bool, phase: float) -> Canvas:
    pose = posed(phase)
    canvas = _body(pose, phase, jet=jet)
    _rifle(canvas, pose.chest, aim, 2 if fires and int(phase * 4) % 2 == 0 else 0)
    return canvas.outlined()


def _hurt(phase: float, jet: bool = False) -> Canvas:
    pose = rig.reeling(phase)
    canvas = _body(pose, phase, HEAD_HURT, jet)
    _rifle(canvas, pose.chest, -30, 0)
    return canvas.outlined()


def _dead(phase: float) -> Canvas:
    poses = [
        rig.reeling(0),
        Pose((2, -12), (8, -8), (10, -13), lean=-5, wind=1.6),
        Pose((3, -6), (11, -6), (12, -10), lean=-5.5, wind=1.6),
        Pose((2, -2), (11, -2), (9, -3), lean=-5.8, wind=1),
    ]
    pose = poses[int(phase * 4)]
    canvas = _body(pose, phase, HEAD_HURT)
    canvas.solid(canvas.limb(pose.chest, polar(pose.chest, -50 + phase * 100, 7), 1.4), SKIN, 3)
    return canvas.outlined()


def _handling(degrees: float, light: Ramp, phase: float) -> Canvas:
    """Standing with the rifle held at an angle and its lamp blinking."""
    pose = rig.standing(phase)
    canvas = _body(pose, phase)
    _rifle(canvas, pose.chest, degrees, 0)
    canvas.outlined()
    canvas.glow(*polar((0, pose.chest[1] + 2), degrees, 16 if degrees == 0 else 7), 2.5 + wave(phase), light)
    return canvas


def _melee(phase: float) -> Canvas:
    pose = Pose((1, -9), (-6, -2), (6, -2), lean=3, wind=1.2)
    canvas = _body(pose, phase)
    swing = (-80, -10, 35, 50)[int(phase * 4)]
    hand = polar(pose.chest, swing, 7)
    canvas.solid(canvas.limb(pose.chest, hand, 1.5), SKIN, 3)
    canvas.solid(canvas.limb(hand, polar(hand, swing, 9), 1.6, 0.6), STEEL, 4)
    canvas.outlined()
    if phase > 0:
        arc = canvas.disc(6, -14, 17, 14) & ~canvas.disc(1 + phase * 5, -16, 17, 14)
        canvas.fill(arc, TEAL[4] if phase < 0.5 else TEAL[3])
    return canvas


def _climb(phase: float) -> Canvas:
    canvas = Canvas(FRAME_PX, FRAME_PX, FEET)
    for side in (-1, 1):
        reach = round(wave(phase + 0.125) * 3) * side
        canvas.solid(canvas.limb((2 * side, -11), (3.5 * side, -7 + reach / 2), 2.1), BLUE)
        canvas.solid(canvas.limb((3.5 * side, -7 + reach / 2), (3 * side, -4 + reach), 1.8), STEEL, 3)
        canvas.solid(canvas.limb((5 * side, -18), (6 * side, -25 - reach), 1.5), SKIN, 3)
    canvas.solid(canvas.box(-4, -20, 4, -9, 2), BLUE, depth=2)
    canvas.solid(canvas.limb((-4, -10), (5, -20), 1.3), STEEL, 1, seam=False)
    canvas.solid(canvas.box(-4, -21, 4, -18, 1) | canvas.limb((0, -19), (wave(phase) * 2, -13), 1.3), RED)
    canvas.stamp(HEAD_BEHIND, KEYS, -5, -29)
    return canvas.outlined()


def kit() -> Sheet:
    sheet: Sheet = {}
    states = {
        "idle": (rig.standing, 4, 180),
        "run": (rig.running, 8, 70),
        "rise": (rig.rising, 2, 90),
        "fall": (rig.falling, 2, 90),
    }
    for state, (posed, frames, frame_ms) in states.items():
        for suffix, aim in AIMS.items():
            sheet[state + suffix] = cycle(partial(_armed, posed, aim, False, False), frames, frame_ms)
    for suffix, aim in AIMS.items():
        sheet["idle_fire" + suffix] = cycle(partial(_armed, lambda _: rig.standing(0.5), aim, True, False), 4, 60)
    return sheet | {
        "land": cycle(partial(_armed, rig.landing, 0, False, False), 2, 50, loops=False),
        "crouch": cycle(partial(_armed, rig.crouching, 0, False, False), 4, 180),
        "crouch_fire": cycle(partial(_armed, rig.crouching, 0, True, False), 4, 60),
        "climb": cycle(_climb, 4, 120),
        "idle_reload": cycle(partial(_handling, -60, GOLD), 4),
        "idle_charge": cycle(partial(_handling, 0, BLUE), 4, 50),
        "idle_overheat": cycle(partial(_handling, 35, RED), 4),
        "melee": cycle(_melee, 4, 50, loops=False),
        "hurt": cycle(_hurt, 2, 80),
        "dead": cycle(_dead, 4, 110, loops=False),
    }


def kit_jet() -> Sheet:
    sheet = {"idle" + suffix: cycle(partial(_armed, rig.hovering, aim, False, True), 4) for suffix, aim in AIMS.items()}
    return sheet | {"hurt": cycle(partial(_hurt, jet=True), 2, 80), "dead": cycle(_dead, 4, 110, loops=False)}


def plane(bank: float, phase: float) -> Canvas:
    """The Kestrel. `bank` is -1 when climbing and 1 when diving."""
    canvas = Canvas(56, 32)
    pen = canvas.turned((0, 0), bank * 7)
    canvas.solid(pen.polygon((-9, -2), (-11, -7 - bank * 3), (-6, -7 - bank * 3), (3, -2)), BLUE, 1)
    canvas.solid(pen.polygon((-16, -1), (-19, -10), (-15, -10), (-8, -2)), RED, depth=2)
    canvas.solid(pen.box(-18, -2, -12, 3, 1), STEEL, 1)
    hull = pen.disc(-2, 0.5, 14, 4.6) | pen.polygon((4, -3), (20, 2), (4, 5))
    canvas.solid(hull, STEEL, 3, depth=3)
    canvas.solid(hull & (pen.x > 12), RED, seam=False)
    canvas.fill(hull & pen.box(-15, 0, 11, 1), BLUE[2])
    canvas.solid(pen.disc(3, -3, 6, 3.8) & (pen.y < -1), TEAL, 3, depth=2)
    canvas.fill(pen.disc(2, -3, 2, 1.8), GOLD[3])
    span = 10 - bank * 3
    wing = pen.polygon((-8, 2), (5, 2), (-6, span), (-13, span))
    canvas.solid(pen.box(-4, 5, 8, 7), STEEL, 1)
    canvas.solid(wing, BLUE, depth=2)
    canvas.fill(wing & (pen.y > span - 2), RED[2])
    canvas.outlined()
    length = (7, 9, 6, 8)[int(phase * 4)]
    canvas.fill(pen.limb((-20, 0.5), (-19 - length, 0.5), 2.5, 0.5), GOLD[2])
    canvas.fill(pen.limb((-20, 0.5), (-16 - length, 0.5), 1.4, 0.5), GOLD[4])
    return canvas


def kestrel() -> Sheet:
    return {
        "idle": cycle(partial(plane, 0), 4, 50),
        "rise": cycle(partial(plane, -1), 4, 50),
        "fall": cycle(partial(plane, 1), 4, 50),
        "dead": Clip([Canvas(56, 32)]),
    }


def sheets() -> dict[str, Sheet]:
    return {"kit": kit(), "kit_jet": kit_jet(), "kestrel": kestrel()}

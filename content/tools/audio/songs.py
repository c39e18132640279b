"""The soundtrack."""

from .instruments import bass, bell, brass, lead, pluck, strings
from .score import Passage, Track

ROCK = "k...s..kk.k.s..." * 3 + "k...s..kk.s.stll"
GALLOP = "k..ks.k.k..ks.k." * 3 + "k..ks.k.ssttllss"
DANCE = "k...s...k...s..." * 7 + "k...s...k.sss.ss"
HATS = "h.h.h.h.h.h.h.o."
CRASH = "c" + "." * 127
COUNT_IN = "k.....k.....k..." + "k...k...s.s.ssss"


def title() -> Track:
    theme = """
        e5:6 b4:2 e5:4 f#5 | g5:6 f#5:2 e5:4 c5 | d5:6 g5:2 b5:4 a5:2 g5 | f#5:12 d5:4 |
        e5:6 b4:2 e5:4 f#5 | g5:6 a5:2 g5:4 e5 | a5:6 g5:2 f#5:4 e5 | d#5:8 f#5:4 b4
    """
    intro = Passage(108, "Em B").pad(strings, 0.2).figure(bell, "0.2.3.4.5.4.3.2.", 52, 0.2, 0.3)
    loop = Passage(108, "Em C G D Em C Am B " * 2).pad(strings, 0.17)
    loop.tune(bell, theme, 0.4).tune(brass, theme, 0.36, bar=8)
    loop.figure(bass, "0-----0-0---2-3-", 33, 0.33).figure(pluck, "0.2.3.4.5.4.3.2.", 52, 0.2, 0.5)
    loop.drums(0.36, "k.....k.s......." * 7 + "k.....k.s.t.tlll", "..h.", CRASH)
    return Track(intro, loop)


def jungle() -> Track:
    verse = """
        e5:3 b4 e5:2 g5:3 f#5 e5:2 | b5:6 a5:2 g5 f#5 g5 a5 | g5:3 e5 c5:2 e5:4 g5 | f#5:3 d5 a4:2 d5:6 -:2 |
        e5:3 b4 e5:2 g5:3 f#5 e5:2 | b5:6 d6:2 b5 a5 g5 b5 | c6:3 b5 a5:2 g5:3 a5 g5:2 | f#5:6 d#5:2 b4:4 -
    """
    chorus = """
        e5:2 g5 c6:8 b5:2 c6 | d6:4 a5:6 f#5:2 g5 a5 | b5:3 d6 b5:2 g5:4 d5 | e5:2 f#5 g5 b5:8 -:2 |
        a5:3 c6 e6:2 d6:4 c6 | g5:3 c6 e6:2 d6:4 c6 | b5:4 f#5:2 b5 d#6:4 f#6 | d#6:8 b5:1 a5 g5 f#5 g5 f#5 e5 d#5
    """
    bridge = "e4:2 e4 g4 e4 a4 e4 a#4 b4 | -:8 d5:2 b4 a4 g4 | c5 c5 e5 c5 g5 e5 c5 e5 | d5 d5 f#5 d5 a5 f#5 d5 f#5"
    intro = Passage(150, "Em B").tune(brass, "e5:3 e5 g5 g5 a5:2 a#5 | b5:8 -:4 b4:1 c#5 d5 d#5", 0.36)
    intro.figure(bass, "0--0--0--0--0-0-", 33, 0.36).drums(0.45, COUNT_IN, CRASH)
    loop = Passage(150, "Em Em C D Em Em C B " * 2 + "C D G Em Am C B B Em Em C D")
    loop.tune(lead, verse, 0.3).tune(lead, verse, 0.28, bar=8).tune(brass, verse, 0.17, bar=8, octave=-1)
    loop.tune(brass, chorus, 0.32, bar=16).tune(lead, bridge, 0.3, bar=24).pad(strings, 0.1)
    loop.figure(bass, "0-000-3-0-000-32", 33, 0.34).figure(pluck, "3243543232435432", 52, 0.13, 0.6, bar=8)
    loop.drums(0.45, ROCK, HATS, CRASH)
    outro = Passage(150, "Em").tune(brass, "e5:2 b4 e5:12", 0.34).figure(bass, "0-2-0-----------", 33, 0.34)
    return Track(intro, loop, outro.pad(strings, 0.12).drums(0.45, "s.s.k...........", "....c..........."))


def skyway() -> Track:
    verse = """
        a5:6 f#5:2 d5:4 e5:2 f#5 | e5:6 a4:2 c#5:4 e5 | f#5:6 d5:2 b4:4 d5:2 f#5 | g5:4 f#5:2 g5 b5:8 |
        a5:6 f#5:2 d5:4 a5 | c#6:6 b5:2 a5:4 e5 | g5:3 a5 b5:2 d6:4 b5 | a5:12 -:4
    """
    chorus = """
        b5:3 b5 a5:2 b5:4 d6 | c#6:3 c#6 b5:2 c#6:4 e6 | c#6:3 a5 f#5:2 a5:4 c#6 | d6:6 c#6:2 b5:8 |
        g5:3 b5 e6:2 d6:4 b5 | g5:3 b5 d6:2 e6:4 d6 | f6:6 d6:2 a#5:4 d6 | e6:8 c6:2 g5 e5 g5
    """
    intro = Passage(160, "Bb C").figure(pluck, "0123123423453456", 58, 0.3, 0.4).pad(strings, 0.16)
    intro.figure(bass, "0-------0---0-0-", 33, 0.34).drums(0.42, COUNT_IN)
    loop = Passage(160, "D A Bm G D A G A " * 2 + "G A F#m Bm Em G Bb C").pad(strings, 0.13)
    loop.tune(bell, verse, 0.38).tune(lead, verse, 0.28, bar=8).tune(brass, chorus, 0.3, bar=16)
    loop.figure(bass, "0-3-0-3-0-3-0-32", 33, 0.33).figure(pluck, "0234532302345323", 57, 0.14, -0.6)
    return Track(intro, loop.drums(0.42, DANCE, "h.ohh.oh", CRASH))


def bastion() -> Track:
    """Quiet while the hero builds. The battle layer comes in with each wave."""
    chords = "Am Am F G Am Am Dm E F G Am Am Dm F E E"
    theme = """
        a4:4 e5 d5:2 e5 c5:4 | b4:2 c5 a4:8 e4:4 | f4 c5 a4:2 c5 f5:4 | e5:2 d5 b4:8 g4:4 |
        a4 e5 d5:2 e5 a5:4 | g5:2 a5 e5:8 c5:4 | d5:3 e5 f5:2 a5:4 f5 | e5:8 g#4:4 b4 |
        c5:3 f5 a5:10 | b5:3 a5 g5:6 d5:4 | e5:3 a5 c6:6 b5:4 | a5:12 e5:4 |
        f5:3 a5 d6:6 c6:4 | a5:3 c6 a5:6 f5:4 | e5 g#5 b5 d6 | b5:8 g#5:4 e5
    """
    intro = Passage(126, "Am E").pad(strings, 0.18).tune(brass, "a4:3 a4:1 e5:12 | e4:3 e4:1 b4:12", 0.3)
    loop = Passage(126, chords).pad(strings, 0.15).tune(bell, theme, 0.32).drums(0.35, "l.....l...l.t...", "..h.")
    loop.figure(bass, "0-----0---0-2---", 33, 0.32).figure(pluck, "0.23.20.3.42.32.", 57, 0.17, 0.5)
    battle = Passage(126, chords).tune(brass, theme, 0.27).figure(pluck, "0030030300300323", 45, 0.22)
    battle.drums(0.42, "k.ssk.s.k.sss.ss" * 3 + "k.s.ssk.ssssttll", HATS, CRASH)
    return Track(intro.drums(0.4, "l.....l...l.t..." + "l.....l.ssssssss"), loop, layer=("battle", battle))


def boss() -> Track:
    """The frenzy layer is for the last phase."""
    chords = "Cm Cm Db Cm Cm Cm Db G Fm Fm Cm Cm Ab Db G G"
    theme = """
        c5:2 c5 g5 c5 f#5:3 g5 eb5:2 | c5 eb5 f5 f#5 g5:8 | ab5:3 f5 db5:2 f5 ab5 db6:4 | c6:3 g5 eb5:2 c5:6 -:2 |
        c5 c5 g5 c5 f#5:3 g5 eb5:2 | c5 eb5 g5 bb5 c6:8 | db6:3 c6 ab5:2 f5:3 ab5 db6:2 | d6:4 b5 g5 f5 |
        ab5:6 g5:2 f5:4 c6 | ab5:6 bb5:2 c6:8 | eb6:6 d6:2 c6:4 g5 | eb5:6 f5:2 g5:8 |
        ab5:3 c6 eb6:10 | ab5:3 db6 f6:10 | d6:2 b5 g5 b5 d6 f6 d6 b5 | g5:1 ab5 g5 f5 g5 f5 eb5 d5 eb5 d5 c5 b4 g4:4
    """
    intro = Passage(172, "Cm Db G").tune(
        brass, "c5:2 f#5 c5 f#5 c5 f#5 c5 f#5 | db5 g5 db5 g5 db5 g5 db5 g5 | g5:12 -:4", 0.3
    )
    intro.figure(bass, "0---0---0---0-0-", 31, 0.38).drums(0.46, "k...k...k...k..." + COUNT_IN, CRASH)
    loop = Passage(172, chords).tune(brass, theme, 0.33).pad(strings, 0.11)
    loop.figure(bass, "0-000-000-003-00", 31, 0.38).drums(0.46, GALLOP, HATS, CRASH)
    frenzy = Passage(172, chords).figure(pluck, "6543543243213245", 60, 0.22, 0.6).tune(lead, theme, 0.16, octave=-1)
    return Track(intro, loop, layer=("frenzy", frenzy.drums(0.3, ".h", "..k...t...k...tl", "c" + "." * 31)))


def victory() -> Track:
    fanfare = Passage(150, "C D E").tune(
        brass, "g5:2 e5:1 g5 c6:4 g5:2 c6 e6:4 | a5:2 f#5:1 a5 d6:4 a5:2 d6 f#6:4 | e6:16", 0.3
    )
    fanfare.pad(strings, 0.2).figure(bass, "0---0---0---0---", 33, 0.3)
    return Track(fanfare.drums(0.4, "k.ssk...k.s.k..." * 2 + "c" + "." * 15))


def defeat() -> Track:
    lament = Passage(100, "Am Em").tune(bell, "e5:4 c5 a4 f#4 | g4:2 f#4 e4:12", 0.4).pad(strings, 0.2)
    return Track(lament.figure(bass, "0---------------", 33, 0.25))


def tracks() -> dict[str, Track]:
    return {write.__name__: write() for write in (title, jungle, skyway, bastion, boss, victory, defeat)}

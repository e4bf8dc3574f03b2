"""A seeded match that never took place, for the layouts to write down and the reader to recover."""

import datetime as dt
import random
from dataclasses import dataclass
from itertools import groupby

SIDES = {
    "Harbour Kings": "Tom Archer,Ravi Menon,Sean O'Hara,Piet de Wet,Ali Raza,Ben Cole,Kane Moss,"
    "Dev Patel,Naveen-ul-Din,Luke Shaw,Joe Finn",
    "Valley Rovers": "Max Short,Omar Khan,Dan Webb,Rory van der Berg,Sam Lowe,Zak Hill,Ian Frost,"
    "Ned Kelly,Arjun Rao,Eli Stone,Will Young",
}
BOWLING = [
    "full outside off",
    "short at the ribs",
    "wide yorker",
    "141kph, good length",
    "one more",
]
BATTING = ["driven to cover", "pulled hard", 'he says "no" and waits', "clipped to mid-on"]


@dataclass
class Ball:
    innings: int
    side: str
    other_side: str
    over: int
    ball: int
    nth: int  # In its over, counting wides and no-balls.
    bowler: str
    batter: str
    partner: str
    bat: int
    extras: int
    extra: str
    how: str
    text: str
    score: int  # After the ball.
    down: int
    time: dt.datetime

    @property
    def number(self):
        return f"{self.over}.{self.ball}"

    @property
    def runs(self):
        return self.bat + self.extras

    @property
    def legal(self):
        return self.extra not in ("wide", "no ball")

    @property
    def players(self):
        return f"{self.bowler} to {self.batter}"

    @property
    def code(self):
        return "".join(word[0] for word in self.side.split())

    def of(self, extra):
        return self.extras * (self.extra == extra)

    @property
    def cricinfo(self):
        if self.how:
            return "OUT"
        hit = {0: "no run", 1: "1 run", 4: "FOUR runs", 6: "SIX runs"}.get(self.bat)
        hit = hit or f"{self.bat} runs"
        if self.extra and not self.bat:
            return f"{self.extras} {self.extra}{'s' * (self.extras > 1)}"
        return f"(no ball) {hit}" if self.extra else hit

    @property
    def cricbuzz(self):
        def runs(n):
            return {0: "no run", 1: "1 run", 4: "FOUR", 6: "SIX"}.get(n, f"{n} runs")

        if self.how:
            return {"caught": "out Caught by Smith!!", "bowled": "out Bowled!!"}.get(
                self.how, "out Lbw!!"
            )
        if self.extra == "wide":
            return "wide" if self.extras == 1 else f"{self.extras} wides"
        if self.extra == "no ball":
            return f"no ball, {runs(self.bat)}" if self.bat else "no ball"
        return f"{self.extra}s, {runs(self.extras)}" if self.extra else runs(self.bat)

    @property
    def mark(self):
        letters = {"wide": "w", "no ball": "nb", "bye": "b", "leg bye": "lb", "": ""}[self.extra]
        return "W" if self.how else f"{self.runs}{letters}" if self.runs else "•"

    @property
    def line(self):
        return f"{self.players}, {self.cricinfo}, {self.text}"


def play(seed, overs=6, per_over=6, super_over=False):
    rng = random.Random(seed)
    clock = dt.datetime(2024, 5, 4, 14, tzinfo=dt.UTC)
    first, second = SIDES
    order = [(first, second, overs), (second, first, overs)]
    order += [(second, first, 1), (first, second, 1)] * super_over
    balls, target = [], 999
    for innings, (side, other, length) in enumerate(order, 1):
        waiting = SIDES[side].split(",")
        attack = SIDES[other].split(",")[-4:]
        crease = [waiting.pop(0), waiting.pop(0)]
        score = down = 0
        for over in range(length):
            ball = nth = 1
            while ball <= per_over and (innings != 2 or score <= target):
                extra = rng.choices(["", "wide", "no ball", "bye", "leg bye"], [30, 3, 2, 1, 1])[0]
                how = rng.choice(["caught", "bowled", "lbw"]) * (rng.random() < 0.07)
                how = "" if extra or len(waiting) < 2 else how
                bat = (
                    rng.choice([0, 0, 1, 1, 1, 2, 3, 4, 6]) * (extra in ("", "no ball")) * (not how)
                )
                extras = {"": 0, "no ball": 1, "wide": rng.choice([1, 1, 2, 5])}.get(
                    extra, rng.choice([1, 2, 4])
                )
                score, down = score + bat + extras, down + bool(how)
                clock += dt.timedelta(seconds=rng.randint(25, 60))
                text = f"{rng.choice(BOWLING)}, {rng.choice(BATTING)}"
                who = attack[(over + innings // 3) % 4], *crease
                outcome = bat, extras, extra, how, text, score, down, clock
                balls.append(Ball(innings, side, other, over, ball, nth, *who, *outcome))
                ball, nth = ball + balls[-1].legal, nth + 1
                if how:
                    crease[0] = waiting.pop(0)
                elif (bat + extras - (not balls[-1].legal)) % 2:
                    crease.reverse()
            crease.reverse()
        target = score
    return balls


def innings_of(balls):
    return [list(group) for _, group in groupby(balls, lambda b: b.innings)]


def overs_of(balls):
    return [list(group) for _, group in groupby(balls, lambda b: (b.innings, b.over))]

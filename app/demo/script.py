"""What happens in the sample match. The teams and the players are invented."""

from dataclasses import dataclass

from app.cricket.domain import Score

BATTING, BOWLING = "Kestrel Bay", "Marlow Downs"
BATTERS = ("Arden", "Okoro", "Tamsett")
BOWLERS = ("Velloway", "Dunmore")


@dataclass(frozen=True)
class Ball:
    outcome: str
    runs: int
    stroke: str
    """A key of `poses.STROKES`."""
    length_m: float
    """How far from the batter's stumps it pitches."""
    ends_at_m: tuple[float, float]
    """From the middle of the pitch: towards the leg side, and towards the batter's end."""
    text: str
    then: tuple[str, ...]
    """The shots that follow the delivery: keys of `shots.FOLLOWING`."""

    @property
    def wide(self) -> bool:
        return self.outcome == "1 wide"

    @property
    def wicket(self) -> bool:
        return self.outcome == "OUT"


# fmt: off
BALLS = (
    Ball("no run", 0, "defence", 6, (-13, -6),
         "good length on off stump, Arden gets forward and defends it towards mid-off",
         ("field", "bowler")),
    Ball("FOUR", 4, "drive", 3.5, (-54, -33),
         "full and wide of off stump, Arden leans into a lovely cover drive, and it races away",
         ("field", "umpire", "batter")),
    Ball("1 wide", 1, "leave", 6.5, (-2.2, 21),
         "sprayed a long way outside off, Arden leaves it alone, and the umpire stretches his arms",
         ("umpire", "bowler")),
    Ball("FOUR", 4, "pull", 9.5, (61, -16),
         "short ball at the ribs, Arden swivels and pulls it hard in front of square, "
         "no chance for the man in the deep",
         ("field", "umpire", "crowd")),
    Ball("1 run", 1, "flick", 4.5, (27, 3),
         "full on the pads, Arden flicks it to square leg and jogs a single",
         ("field", "batter")),
    Ball("OUT", 0, "beaten", 1.4, (0.3, 14),
         "a fast yorker right at the base of middle stump, Okoro jabs down far too late, "
         "bowled him!",
         ("bowler", "crowd", "replay")),
    Ball("no run", 0, "defence", 6.5, (-15, 2),
         "back of a length and straight, Tamsett blocks it into the covers",
         ("field", "bowler")),
    Ball("SIX", 6, "pull", 10, (57, -36),
         "a bouncer to start, Arden rocks back and plays a mighty pull shot, "
         "high over midwicket and into the crowd",
         ("field", "umpire", "replay", "crowd")),
)
# fmt: on


@dataclass(frozen=True)
class State:
    """What the score bug shows. The striker is the first of `batters`."""

    score: Score
    batters: tuple[tuple[str, int, int], tuple[str, int, int]]
    """Name, runs and balls faced."""
    spell: Score
    """The bowler's figures."""

    @property
    def striker(self) -> str:
        return self.batters[0][0]

    @property
    def bowler(self) -> str:
        return BOWLERS[self.score.balls // 6]

    @property
    def next_ball(self) -> str:
        return f"{self.score.balls // 6}.{self.score.balls % 6 + 1}"

    def after(self, ball: Ball) -> "State":
        legal = not ball.wide
        score, spell = (
            Score(s.runs + ball.runs, s.wickets + ball.wicket, s.balls + legal)
            for s in (self.score, self.spell)
        )
        (name, runs, faced), partner = self.batters
        striker = (name, runs + ball.runs * legal, faced + legal)
        if ball.wicket:
            striker = (BATTERS[score.wickets + 1], 0, 0)
        over = legal and score.balls % 6 == 0
        crossed = legal and ball.runs % 2 == 1
        batters = (partner, striker) if crossed != over else (striker, partner)
        return State(score, batters, Score(0, 0, 0) if over else spell)


def innings() -> list[tuple[State, Ball]]:
    """Each ball with the state before it."""
    state = State(Score(0, 0, 0), ((BATTERS[0], 0, 0), (BATTERS[1], 0, 0)), Score(0, 0, 0))
    played = []
    for ball in BALLS:
        played.append((state, ball))
        state = state.after(ball)
    return played


def commentary() -> str:
    return "".join(
        f"{state.next_ball} {state.bowler} to {state.striker}, {ball.outcome}, {ball.text}\n"
        for state, ball in innings()
    )

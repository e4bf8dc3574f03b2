"""The demo's innings as a club streams it: one fixed camera, no cuts, and a scorer with an app."""

import csv
import datetime as dt
from dataclasses import replace

import numpy as np

from app.demo import filming, graphics, play, script, shots
from app.demo.camera import Camera, glide
from app.demo.figures import paint
from app.demo.sound import sound_track
from app.demo.stadium import backdrop

FPS = 10
CAMERA = Camera((0, -44, 8), (0, -6, 0), 30, (640, 360))
ACTION_S = (-3.2, 3.0)
"""From the start of the run-up until the ball is dead, around contact."""
STREAM_BEGAN = dt.datetime(2026, 6, 13, 13, 2, 37)
"""By the scorer's clock. The video does not carry it."""


def _players(ball, since_contact_s):
    return np.concatenate(play.scene(ball, since_contact_s, 0.06))


def _pictures(takes, ticks_s, overlay):
    ground = backdrop(CAMERA, CAMERA)
    states = [takes[0].state, *(take.state.after(take.ball) for take in takes)]
    marks = _players(takes[0].ball, ACTION_S[0])
    # Between balls everyone drifts back to their marks. The ball, which is drawn last, is not seen.
    drift = []
    for take in takes:
        run_up_s, dead_s = np.add(take.contact_s, ACTION_S)
        dead = _players(take.ball, ACTION_S[1])[: len(marks)]
        drift += [(run_up_s - 2, marks), (run_up_s, marks), (dead_s, dead)]
    drift.append((dead_s + 14, marks))
    for time_s in np.arange(0, dead_s + 8, 1 / FPS):
        take = min(takes, key=lambda take: abs(time_s - take.contact_s))
        live = ACTION_S[0] <= time_s - take.contact_s < ACTION_S[1]
        rods = _players(take.ball, time_s - take.contact_s) if live else glide(time_s, *drift)
        picture = ground.copy()
        paint(picture, CAMERA, [rods])
        if overlay:
            graphics.score_bug(states[np.searchsorted(ticks_s, time_s)])(picture)
        yield picture


def draw_club_stream(folder, overlay=True):
    """Writes match.mp4, commentary.txt, scorer.csv and truth.tsv into `folder`.

    The scorer enters each ball 2 to 7 s after it is played, which is when the overlay ticks.
    """
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(5)
    innings = script.innings()
    pauses_s = [9, *(rng.uniform(15, 21) + 7 * ball.wicket for _, ball in innings[:-1])]
    contacts_s = np.cumsum(pauses_s).round(1)
    ticks_s = contacts_s + rng.uniform(2, 7, len(innings))
    delivery = replace(shots.DELIVERY, length_s=4)
    takes = [
        filming.Take(delivery, round(contact_s - 3, 1), state, ball, contact_s)
        for (state, ball), contact_s in zip(innings, contacts_s.tolist(), strict=True)
    ]
    sound = sound_track(contacts_s[-1] + ACTION_S[1] + 8, ((t.contact_s, t.ball) for t in takes))
    pictures = _pictures(takes, ticks_s, overlay)
    filming.write_video(folder / filming.VIDEO, pictures, CAMERA.size_px, FPS, sound)
    filming.write_truth(folder, takes)
    with (folder / "scorer.csv").open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["timestamp", "ball", "bowler", "batter", "outcome", "commentary"])
        for (state, ball), tick_s in zip(innings, ticks_s, strict=True):
            entered = STREAM_BEGAN + dt.timedelta(seconds=round(tick_s))
            sheet.writerow(
                [entered, state.next_ball, state.bowler, state.striker, ball.outcome, ball.text]
            )

"""Digits as a hand would draw them: lines through points in a square of 100 by 100."""

import numpy as np


def arc(x, y, across, down, start, end):
    """Angles are in degrees, clockwise from the right."""
    angles = np.radians(np.linspace(start, end, 12))
    return np.column_stack([x + across * np.cos(angles), y + down * np.sin(angles)]).tolist()


STROKES = {
    0: [arc(50, 50, 24, 37, -90, -450)],
    1: [[(54, 12), (47, 88)]],
    2: [[*arc(48, 32, 21, 18, -170, 30), (26, 84), (80, 82)]],
    3: [[*arc(47, 31, 21, 18, -160, 90), *arc(47, 68, 24, 19, -90, 160)]],
    4: [[(34, 14), (24, 55), (78, 52)], [(66, 14), (61, 88)]],
    5: [[(36, 15), (32, 47), *arc(48, 65, 23, 21, -120, 150)], [(36, 15), (76, 13)]],
    6: [[(62, 12), (42, 30), (31, 55), *arc(50, 68, 20, 19, 180, -170)]],
    7: [[(24, 17), (74, 15), (44, 88)]],
    8: [arc(51, 30, 18, 17, 90, 450), arc(49, 67, 21, 20, -90, 270)],
    9: [[*arc(48, 33, 20, 19, -10, -370), (60, 88)]],
}


def drawn(digit, hand):
    """Return a digit's strokes. Each `hand` has its own size, place, lean and tremor."""
    rng = np.random.default_rng([digit, hand])
    size, lean = (
        rng.uniform(0.55, 1) * np.array([rng.uniform(0.85, 1.1), 1]),
        rng.uniform(-0.25, 0.1),
    )
    place = 50 + rng.uniform(-1, 1, 2) * 35 * (1 - size[1])
    strokes = [
        np.array(points) - 50 + rng.normal(0, 1, (len(points), 2)) for points in STROKES[digit]
    ]
    return [(points @ [[1, 0], [lean, 1]]) * size + place for points in strokes]

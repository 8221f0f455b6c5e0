"""Makes the bargaining game's maps: maps.json for the rules, and outlines.js for the view.

Run: npm pack us-atlas@3.0.1 && python scripts/bargaining_maps.py us-atlas-3.0.1.tgz

us-atlas, by Michael Bostock, packages the US Census Bureau's boundaries of 2017.
"""

import json
import math
import sys
import tarfile
from collections import defaultdict
from itertools import accumulate, combinations, pairwise
from pathlib import Path
from string import ascii_uppercase

GAME = Path(__file__).parents[1] / "hrcourse" / "games" / "bargaining"
CREDIT = "Simplified from us-atlas 3.0.1, (c) 2013-2019 Michael Bostock: see LICENSE-us-atlas."
TOLERANCE, SMALLEST_ISLAND = 1.3, 60  # in the atlas's units, of which the map is 975 wide
# The postal codes of the 48 states, in the order of their names.
CODES = """AL AZ AR CA CO CT DE FL GA ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT
NE NV NH NJ NM NY NC ND OH OK OR PA RI SC SD TN TX UT VT VA WA WV WI WY"""
LEFT_OUT = {"Alaska", "Hawaii", "District of Columbia"}
# Schelling's two geographical rules.
ACROSS_THE_LAKE = [("IL", "MI")]
FOUR_CORNERS = [("AZ", "CO"), ("NM", "UT")]
# Drawn under the states around it, which hide all but the lake.
LAKE = "M610 150L640 128L672 122L690 135L685 200L670 240L625 240Z"
# States too small for a finger get a tab out at sea, or in Canada.
TABS = {
    "VT": (762, 62),
    "NH": (850, 48),
    "MA": (985, 178),
    "RI": (985, 260),
    "CT": (985, 342),
    "NJ": (985, 424),
    "DE": (985, 506),
    "MD": (897, 470),
}


def decoded(topology):
    (kx, ky), (x0, y0) = (topology["transform"][part] for part in ("scale", "translate"))
    for arc in topology["arcs"]:
        xs, ys = (accumulate(steps) for steps in zip(*arc, strict=True))
        yield [(x0 + kx * x, y0 + ky * y) for x, y in zip(xs, ys, strict=True)]


def gap(point, a, b):
    """From a point to the segment ab."""
    p, a, b = (complex(*q) for q in (point, a, b))
    along = ((p - a) / (b - a)).real if a != b else 0
    return abs(p - a - min(1, max(0, along)) * (b - a))


def simplified(arc):
    """Douglas and Peucker's method. Neighbours share their arcs, so no cracks open."""
    if len(arc) < 3:
        return arc
    k = max(range(1, len(arc) - 1), key=lambda k: gap(arc[k], arc[0], arc[-1]))
    if gap(arc[k], arc[0], arc[-1]) < TOLERANCE:
        return [arc[0], arc[-1]]
    return simplified(arc[: k + 1])[:-1] + simplified(arc[k:])


def size(ring):
    return abs(sum(x * v - y * u for (x, y), (u, v) in pairwise(ring))) / 2


def is_inside(x, y, ring):
    crossings = (
        (b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b)
        for (a, b), (c, d) in pairwise(ring)
    )
    return sum(crossings) % 2


def centre(ring):
    """A point far from every edge; of those nearly as far, the most central."""
    xs, ys = (range(round(min(c)), round(max(c)), 2) for c in zip(*ring, strict=True))
    inside = [(x, y) for x in xs for y in ys if is_inside(x, y, ring)]
    room = {point: min(gap(point, *edge) for edge in pairwise(ring)) for point in inside}
    middle = [sum(c) / len(inside) for c in zip(*inside, strict=True)]
    enough = 0.85 * max(room.values())
    return min((p for p in inside if room[p] >= enough), key=lambda p: math.dist(p, middle))


def path(ring):
    points = [(round(x), round(y)) for x, y in ring]
    steps = [f"{u - x} {v - y}" for (x, y), (u, v) in pairwise(points[:-1]) if (x, y) != (u, v)]
    return f"M{points[0][0]} {points[0][1]}l{' '.join(steps)}z".replace(" -", "-")


def united_states(topology):
    arcs = [simplified(arc) for arc in decoded(topology)]
    found = {g["properties"]["name"]: g for g in topology["objects"]["states"]["geometries"]}
    names = dict(zip(CODES.split(), sorted(set(found) - LEFT_OUT), strict=True))
    shapes, sides = {}, defaultdict(set)
    for code, name in sorted(names.items()):
        polygons = found[name]["arcs"]
        rings = []
        for outer, *_ in polygons if found[name]["type"] == "MultiPolygon" else [polygons]:
            rings.append([p for k in outer for p in (arcs[k] if k >= 0 else arcs[~k][::-1])])
            for k in outer:
                sides[max(k, ~k)].add(code)
        rings = sorted((ring for ring in rings if size(ring) > SMALLEST_ISLAND), key=size)
        shapes[code] = {"name": name, "at": centre(rings[-1]), "path": "".join(map(path, rings))}
        shapes[code] |= {"tab": TABS[code]} if code in TABS else {}
    shapes["MI"]["lake"] = LAKE
    borders = {tuple(sorted(pair)) for pair in sides.values() if len(pair) == 2}
    return shapes, sorted(borders.union(ACROSS_THE_LAKE).difference(FOUR_CORNERS)), FOUR_CORNERS


def honeycomb(radius=60):
    cells = [(q, r) for r in range(-2, 3) for q in range(-2, 3) if abs(q + r) <= 2]
    turns = [math.radians(30 + 60 * k) for k in range(7)]
    shapes = {}
    for code, (q, r) in zip(ascii_uppercase, cells, strict=False):
        x, y = 300 + radius * math.sqrt(3) * (q + r / 2), 250 + radius * 1.5 * r
        ring = [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in turns]
        shapes[code] = {"name": f"Cell {code}", "at": (round(x), round(y)), "path": path(ring)}
    at = {code: shape["at"] for code, shape in shapes.items()}
    return (
        shapes,
        [(a, b) for a, b in combinations(at, 2) if math.dist(at[a], at[b]) < 2 * radius],
        [],
    )


def main(archive):
    with tarfile.open(archive) as package:
        topology = json.load(package.extractfile("package/states-albers-10m.json"))
        (GAME / "LICENSE-us-atlas").write_bytes(package.extractfile("package/LICENSE").read())
    graphs, lines = {"credit": CREDIT}, []
    for name, (shapes, borders, corners) in {
        "states": united_states(topology),
        "cells": honeycomb(),
    }.items():
        graphs[name] = {
            "names": {code: shape["name"] for code, shape in shapes.items()},
            "borders": " ".join(map("-".join, borders)),
            "corners": " ".join(map("-".join, corners)),
        }
        lines += [f"{code}:{json.dumps(s, separators=',:')}," for code, s in shapes.items()]
    (GAME / "rules" / "maps.json").write_text(json.dumps(graphs, indent=1) + "\n")
    head = ["// Made by scripts/bargaining_maps.py.", f"// {CREDIT}", "export const OUTLINES = {"]
    (GAME / "ui" / "outlines.js").write_text("\n".join([*head, *lines, "};", ""]))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(sys.argv[1])

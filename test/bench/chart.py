"""Draws the shared kernels of a `./run bench --json` file as SVG bars."""

import json
import math
import sys
from html import escape

from bench import Result

COLOURS = {"polly": "#999", "forward": "#1668b8"}
ROW, ONE, OCTAVE = 26, 270, 85


def position(speed: float) -> float:
    return round(ONE + OCTAVE * math.log2(speed), 1)


def main() -> None:
    rows = [Result(**row) for row in json.load(sys.stdin) if row["suite"] == "kernels"]
    rows.sort(key=lambda row: -row.speed("forward"))
    height = ROW * (len(rows) + 2)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}" font-size="13">')
    print('<rect width="100%" height="100%" fill="white"/>')
    print('<text x="4" y="16">Speed over clang -O3: stock Polly in grey, PollyForward in blue</text>')
    for power in range(-1, 6):
        x = position(2.0**power)
        print(f'<path d="M{x} {ROW}V{height - ROW}" stroke="#ddd"/>')
        print(f'<text x="{x}" y="{height - 8}" text-anchor="middle">{2.0**power:g}</text>')
    for index, row in enumerate(rows, 1):
        print(f'<text x="4" y="{index * ROW + 17}">{escape(row.name)}</text>')
        for offset, (name, colour) in enumerate(COLOURS.items()):
            y, x = index * ROW + 8 + 10 * offset, position(row.speed(name))
            print(f'<path d="M{ONE} {y}H{x}" stroke="{colour}" stroke-width="9"/>')
    print("</svg>")


if __name__ == "__main__":
    main()

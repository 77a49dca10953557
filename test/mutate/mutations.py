"""Edits to the text of a plan. Each returns the text as it was if it finds no place."""

import re
from collections.abc import Callable
from random import Random

Mutation = Callable[[str, Random], str]
LOOP = r"(?<=\{loop: \{)S[^}]*"
ROW = r'(S\d+): "([^"]*)"'


def change(text: str, dice: Random, pattern: str, edit: Callable[[re.Match[str]], str]) -> str:
    """Edits one random match."""
    matches = list(re.finditer(pattern, text, re.M))
    if not matches:
        return text
    match = dice.choice(matches)
    return text[: match.start()] + edit(match) + text[match.end():]


def nudge(text: str, dice: Random, key: str, least: int) -> str:
    return change(
        text,
        dice,
        rf"(?<={key}: )-?\d+",
        lambda old: str(max(least, int(old[0]) + dice.choice([-3, -2, -1, -1, 1, 1, 2]))),
    )


def chosen_anew(old: str, new: str, first: str = "threads") -> str:
    """The edit without the sections from `first` on, which were made for the old text."""
    return old if new == old else re.split(rf"^{first}:", new, flags=re.M)[0]


def swap_loops(text: str, dice: Random) -> str:
    loops = list(re.finditer(LOOP, text))
    if len(loops) < 2:
        return text
    first, second = sorted(dice.sample(loops, 2), key=lambda loop: loop.start())

    def taking(own: str, other: str) -> str:
        rows = dict(re.findall(ROW, other))
        return re.sub(ROW, lambda row: f'{row[1]}: "{rows.get(row[1], row[2])}"', own)

    parts = [
        text[: first.start()],
        taking(first[0], second[0]),
        text[first.end(): second.start()],
        taking(second[0], first[0]),
        text[second.end():],
    ]
    return chosen_anew(text, "".join(parts))


def reverse_loop(text: str, dice: Random) -> str:
    return chosen_anew(text, change(text, dice, LOOP, lambda m: re.sub(ROW, r'\1: "-(\2)"', m[0])))


def shift_statement(text: str, dice: Random) -> str:
    by = dice.choice(["- 2", "- 1", "+ 1", "+ 2"])
    return chosen_anew(text, change(text, dice, ROW, lambda row: f'{row[1]}: "{row[2]} {by}"'))


def skew_loop(text: str, dice: Random) -> str:
    counters = {name: found.split(", ") for name, found in re.findall(r"(S\d+): \[(.+?)\]", text)}
    level, factor = dice.randrange(3), dice.choice(["- 2", "- 1", "+ 1"])

    def skewed(row: re.Match[str]) -> str:
        own = counters.get(row[1], ["0"])
        return f'{row[1]}: "{row[2]} {factor} * {own[level % len(own)]}"'

    return chosen_anew(text, change(text, dice, LOOP, lambda loop: re.sub(ROW, skewed, loop[0])))


def swap_statements(text: str, dice: Random) -> str:
    pair = r"^( *S\d+,\n)( *S\d+,\n)"
    return chosen_anew(text, change(text, dice, pair, lambda lines: lines[2] + lines[1]))


def change_skew(text: str, dice: Random) -> str:
    return chosen_anew(text, nudge(text, dice, "skew", 0), "registers")


def jam_loop(text: str, dice: Random) -> str:
    loops = re.findall(r"(L\d+): for", text)
    jam = f"{{loop: {dice.choice(loops)}, by: {dice.randint(2, 5)}, skew: {dice.randrange(2)}}}"
    return chosen_anew(text, text + "\n", "jams") + f"jams: [{jam}]\n"


def run_in_lanes(text: str, dice: Random) -> str:
    loop = dice.choice(re.findall(r"(L\d+): for", text))
    nest = f"{{loop: {loop}, width: {dice.choice([2, 4])}, vectors: {dice.randint(1, 2)}, depth: 4}}"
    return chosen_anew(text, text + "\n", "vectors") + f"vectors: [{nest}]\n"


def change_panels(text: str, dice: Random) -> str:
    accesses = dice.sample(range(4), dice.randint(1, 2))
    return change(text, dice, r"(?<=panels: )\[[^]]*\]", lambda _: str(accesses))


def drop_remainder(text: str, dice: Random) -> str:
    return change(text, dice, r"(?<=remainder: )true", lambda _: "false")


def drop_parting(text: str, dice: Random) -> str:
    return change(text, dice, r", part-in: L\d+", lambda _: "")


def change_peel(text: str, dice: Random) -> str:
    return nudge(text, dice, dice.choice(["lead", "tail"]), 0)


def change_distance(text: str, dice: Random) -> str:
    return nudge(text, dice, "register", -99)


def change_seed(text: str, dice: Random) -> str:
    if dice.random() < 0.6:
        return nudge(text, dice, "ahead", 0)
    return change(text, dice, r"^ *\{register: .*\n", lambda _: "")


def skip_memory(text: str, dice: Random) -> str:
    return change(text, dice, r"(?<=via: )memory", lambda _: "register")


def change_write_back(text: str, dice: Random) -> str:
    when = dice.choice(["never", "always"])
    return change(text, dice, r"(?<=write-back: )[a-z-]+", lambda _: when)


def claim_independence(text: str, dice: Random) -> str:
    return change(text, dice, r"(independent|pack): false", lambda old: f"{old[1]}: true")


def drop_condition(text: str, dice: Random) -> str:
    return change(text, dice, r'^ *("[^"]*"|\[\w+, \w+\]),\n', lambda _: "")


def shrink_buffer(text: str, dice: Random) -> str:
    pattern, edit = dice.choice(
        [
            (r'extent: "([^":]*)"', rf'extent: "floor((\1)/{dice.randint(2, 9)})"'),
            (r"axes: \[.*\]\}", "axes: []}"),
            (r"scope: \d+", f"scope: {dice.randint(1, 3)}"),
            (r"^(windows: \{\w+): \d+", rf"\1: {dice.choice([1, 2])}"),
        ]
    )
    return change(text, dice, pattern, lambda old: old.expand(edit))


ALL: list[Mutation] = [
    swap_loops,
    reverse_loop,
    shift_statement,
    skew_loop,
    swap_statements,
    change_skew,
    jam_loop,
    run_in_lanes,
    change_panels,
    drop_remainder,
    drop_parting,
    change_peel,
    change_distance,
    change_seed,
    skip_memory,
    change_write_back,
    claim_independence,
    drop_condition,
    shrink_buffer,
]

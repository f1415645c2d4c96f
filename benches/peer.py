#!/usr/bin/env python3
"""Sets Skirmish's batch speed beside MAgent2's battle_v4, on one core and in one go.

    python3 -m venv /tmp/peer && /tmp/peer/bin/pip install magent2==0.3.4
    /tmp/peer/bin/python benches/peer.py

MAgent2's work is simpler than ours: agents on a grid take random actions that are handed to them, with no squads,
facing, shields or missiles. Its C++ engine is called directly, without the slower PettingZoo wrapper, and only the
engine's calls are timed.
"""

import argparse
import json
import os
import statistics
import subprocess
import time
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import numpy
from magent2.environments import battle_v4

ROOT = Path(__file__).resolve().parent.parent
# Fighters a side, our arena and runs, and the map on which battle_v4 deploys about as many.
SIZES = [(25, "60 by 40", 150, 25), (250, "140 by 70", 6, 80), (2500, "500 by 100", 1, 250)]
REPEATS = 5
# A fighter decides once a stride, as an agent does once a step. "fighter_steps" counts tenths of a second.
STEPS_PER_STRIDE = 5


def ours(skirmish, size, arena, runs):
    settings = f"gold size {size}; blue size {size}; arena {arena}; runs {runs}"
    command = [*skirmish, "odds", ROOT / "benches/mixed.txt", "--format", "json", "--threads", "1", "--set", settings]
    timing = json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)["timing"]
    return timing["fighter_steps"] / STEPS_PER_STRIDE / timing["sampled_seconds"]


def theirs(map_size, observes):
    battle = battle_v4.parallel_env(map_size=map_size)
    battle.reset(seed=1)
    engine, teams, random = battle.env, battle.handles, numpy.random.default_rng(1)
    choices = engine.get_action_space(teams[0])[0]
    steps = seconds = 0
    for _ in range(300):
        actions = [random.integers(choices, size=engine.get_num(team), dtype=numpy.int32) for team in teams]
        started = time.perf_counter()
        for team, chosen in zip(teams, actions):
            if observes:
                engine.get_observation(team)
            engine.set_action(team, chosen)
        engine.step()
        engine.clear_dead()
        seconds += time.perf_counter() - started
        steps += sum(map(len, actions))
    return steps / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", type=Path, help="a release build of skirmish [default: cargo builds one]")
    binary = parser.parse_args().binary
    skirmish = [binary.resolve()] if binary else ["cargo", "run", "--quiet", "--release", "--no-default-features", "--"]
    print(f"Millions of fighter-strides and agent-steps a second, the median of {REPEATS}. MAgent2's work is simpler than ours.")
    print("A side  Skirmish  MAgent2 observing  Ratio  MAgent2 blind  Ratio")
    for size, arena, runs, map_size in SIZES:
        # In turn, so that a change in the machine's load falls on all three.
        rounds = [
            (ours(skirmish, size, arena, runs), theirs(map_size, True), theirs(map_size, False)) for _ in range(REPEATS)
        ]
        own, observing, blind = (statistics.median(rates) / 1e6 for rates in zip(*rounds))
        print(f"{size:6}  {own:8.2f}  {observing:17.2f}  {own / observing:5.2f}  {blind:13.2f}  {own / blind:5.2f}")


if __name__ == "__main__":
    main()

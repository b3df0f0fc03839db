"""Plants two faults at once, and sees whether each gets a group of its own."""

import hashlib
import itertools
import tempfile
from typing import Sequence

from .faults import Fault
from .journal import Journal
from .trials import campaign, fails
from .workshop import Workshop

PAIR = "pair"
ROUNDS = (10, 20, 40, 80, 150)


def files_of(fault: Fault) -> set[str]:
    return {line for line in fault.patch.read_text().splitlines() if line.startswith("+++ ")}


def choose_pairs(faults: Sequence[Fault], count: int) -> list[tuple[Fault, Fault]]:
    """Both are in one planner, or its name alone would part them. They are in different files, so
    both patches apply. The order is by a hash of their names."""
    pairs = [(a, b) for a, b in itertools.combinations(faults, 2)
             if a.subject == b.subject and files_of(a).isdisjoint(files_of(b))]
    pairs.sort(key=lambda pair: hashlib.sha256(f"{pair[0].name} {pair[1].name}".encode()).digest())
    return pairs[:count]


def measure_pair(workshop: Workshop, journal: Journal, pair: tuple[Fault, Fault]) -> None:
    if journal.find(pair, PAIR, 1):
        return
    # For each group, whether its case fails with the first fault alone, and with the second.
    blame: dict[str, tuple[bool, bool]] = {}
    seconds = 0.0
    with (workshop.programs(pair[:1]) as first,
          workshop.programs(pair[1:]) as second,
          workshop.programs(pair, [pair[0].subject]) as both,
          tempfile.TemporaryDirectory() as home):
        for seed, cap in enumerate(ROUNDS, 1):
            result = campaign(both, home, seed, cap, ["--subject", pair[0].subject])
            seconds += result["cpu_seconds"]
            for finding in result["findings"]:
                if finding["signature"] not in blame:
                    blame[finding["signature"]] = (fails(first, finding), fails(second, finding))
            is_parted = {(True, False), (False, True)} <= set(blame.values())
            if is_parted:
                break
    journal.add(pair, PAIR, 1, {"parted": is_parted, "cpu_seconds": seconds, "groups": blame})

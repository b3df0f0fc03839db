"""The planted faults: one patch each."""

import fnmatch
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent
ROOT = FOLDER.parent.parent


class Problem(Exception):
    """Something that the user must put right. The message names it."""


@dataclass(frozen=True)
class Fault:
    name: str
    patch: Path
    # The planner whose code it is in.
    subject: str
    digest: str


def read_fault(patch: Path) -> Fault:
    text = patch.read_text()
    subject = re.search(r"^Subject: (\S+)$", text, re.MULTILINE)
    if not subject:
        raise Problem(f"{patch}: a patch needs a line 'Subject: PLANNER'")
    # Of the change alone, so that results outlive edits to the lines round it.
    change = "".join(line for line in text.splitlines(True) if line[0] in "+-")
    return Fault(patch.stem, patch, subject[1], hashlib.sha256(change.encode()).hexdigest()[:12])


def find_faults(patterns: list[str]) -> list[Fault]:
    """Those whose names match any of the patterns; all if there are none."""
    faults = [read_fault(patch) for patch in sorted(FOLDER.glob("*.patch"))]
    for pattern in patterns:
        if not any(fnmatch.fnmatch(fault.name, pattern) for fault in faults):
            raise Problem(f"no patch in {FOLDER} is called {pattern}")
    return [
        fault
        for fault in faults
        if not patterns or any(fnmatch.fnmatch(fault.name, pattern) for pattern in patterns)
    ]

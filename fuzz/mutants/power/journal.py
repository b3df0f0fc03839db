"""The results so far, one JSON object a line, so that an interrupted run can go on."""

import json
import sys
import threading
from pathlib import Path
from typing import Any, Optional, Sequence

from .faults import Fault

Row = dict[str, Any]


def key_of(faults: Sequence[Fault], strategy: str, seed: int) -> str:
    """A patch that has changed is measured again."""
    return " ".join([*(f"{fault.name}@{fault.digest}" for fault in faults), strategy, str(seed)])


class Journal:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._lock = threading.Lock()
        self._rows: dict[str, Row] = {}
        text = file.read_text() if file.exists() else ""
        # What follows the last newline was cut off.
        whole = text[: text.rfind("\n") + 1]
        if whole != text:
            file.write_text(whole)
        for line in whole.splitlines():
            row = json.loads(line)
            self._rows[row["key"]] = row

    def find(self, faults: Sequence[Fault], strategy: str, seed: int) -> Optional[Row]:
        return self._rows.get(key_of(faults, strategy, seed))

    def add(self, faults: Sequence[Fault], strategy: str, seed: int, result: Row) -> None:
        row = {"key": key_of(faults, strategy, seed), **result}
        with self._lock, self._file.open("a") as stream:
            stream.write(json.dumps(row) + "\n")
            self._rows[row["key"]] = row
        print(json.dumps(row), file=sys.stderr, flush=True)

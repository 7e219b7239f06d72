"""Reads the CSV that twinblast_benchmark writes."""

import csv
from dataclasses import dataclass, field
from pathlib import Path

COLUMNS = {"group", "case", "library", "microseconds", "target", "flops"}
PEERS = ("cuBLAS", "cuBLASLt", "OpenBLAS")


@dataclass
class Case:
    group: str
    text: str
    target: float | None
    flops: float
    microseconds: dict[str, float] = field(default_factory=dict)

    def peer(self) -> float | None:
        """The time of the fastest peer."""
        return min((self.microseconds[name] for name in PEERS if name in self.microseconds), default=None)

    def ratio(self, library: str) -> float | None:
        peer = self.peer()
        return peer / self.microseconds[library] if peer and library in self.microseconds else None

    def is_in(self, group: str) -> bool:
        """A suite holds its groups."""
        return f"{self.group}/".startswith(f"{group}/")


def read(path: Path) -> list[Case]:
    cases: dict[tuple[str, str], Case] = {}
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file)
        if not COLUMNS <= set(reader.fieldnames or []):
            raise ValueError(f"{path} lacks the comma-separated columns that twinblast_benchmark --csv writes")
        for row in reader:
            blank = Case(row["group"], row["case"], float(row["target"] or 0) or None, float(row["flops"]))
            case = cases.setdefault((blank.group, blank.text), blank)
            if row["microseconds"]:
                case.microseconds[row["library"]] = float(row["microseconds"])
    return list(cases.values())

#!/usr/bin/env python3
"""Rewrites the tables in Markdown files from the CSV that twinblast_benchmark writes.

A table follows one of these comments, and ends at a blank line:
    <!-- summary: Title=group, Title=group -->   a line for each group
    <!-- cases: group, group -->                 a line for each case
    <!-- behind: group, group -->                a line for each case that is under 0.9 through CUDA
"""

import argparse
import re
import statistics
from collections.abc import Callable
from pathlib import Path

from times import Case, read

LIBRARIES = ("CUDA", "OpenCL")
Row = list[str]


def select(cases: list[Case], group: str) -> list[Case]:
    chosen = [case for case in cases if case.is_in(group) and case.peer()]
    if not chosen:
        raise ValueError(f"no case of the group '{group}' has a peer's time")
    return chosen


def summary(cases: list[Case], groups: list[str]) -> list[Row]:
    rows = [["Work", "Cases"] + [f"{name}: mean | median | lowest" for name in LIBRARIES]]
    for title, group in (item.split("=") for item in groups):
        chosen = select(cases, group)
        row = [title, str(len(chosen))]
        for library in LIBRARIES:
            ratios = [ratio for case in chosen if (ratio := case.ratio(library))]
            row.append(f"{statistics.geometric_mean(ratios):.2f} | {statistics.median(ratios):.2f} | {min(ratios):.2f}")
        rows.append(row)
    return rows


def each_case(cases: list[Case], groups: list[str]) -> list[Row]:
    rows = [["Case", "Peer, µs", *LIBRARIES]]
    for case in (case for group in groups for case in select(cases, group)):
        peer = case.peer() or 0
        ratios = [f"{ratio:.2f}" if (ratio := case.ratio(library)) else "" for library in LIBRARIES]
        rows.append([case.text, f"{peer:.{int(peer < 100)}f}", *ratios])
    return rows


def behind(cases: list[Case], groups: list[str]) -> list[Row]:
    header, *rows = each_case(cases, groups)
    return [header] + [row for row in rows if row[2] and float(row[2]) < 0.9]


TABLES: dict[str, Callable[[list[Case], list[str]], list[Row]]] = {
    "summary": summary,
    "cases": each_case,
    "behind": behind,
}


def rewritten(text: str, cases: list[Case]) -> str:
    def table(found: re.Match[str]) -> str:
        header, *rows = [f"| {' | '.join(row)} |\n" for row in TABLES[found[2]](cases, found[3].split(", "))]
        return found[1] + header + "|---|" + "--:|" * (header.count("|") - 2) + "\n" + "".join(rows)

    return re.sub(rf"^(<!-- ({'|'.join(TABLES)}): (.*) -->\n)(\|.*\n)*", table, text, flags=re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("csv", type=Path)
    parser.add_argument("pages", type=Path, nargs="+")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a table would change")
    arguments = parser.parse_args()
    try:
        cases = read(arguments.csv)
        for page in arguments.pages:
            old = page.read_text(encoding="utf-8")
            new = rewritten(old, cases)
            if new != old and arguments.check:
                raise ValueError(f"the tables in {page} differ from {arguments.csv}")
            if new != old:
                page.write_text(new, encoding="utf-8")
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()

"""Time everything that a lecturer or student waits for: python benchmarks/run.py [PART ...]"""

import argparse
import os
import platform
import sys
from importlib.metadata import version
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests" / "support"))

import commands
import functions
import lecture
import marking

PARTS = {
    "functions": functions.report,
    "lecture": lecture.report,
    "commands": commands.report,
    "marking": marking.report,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - PARTS.keys():
        parser.error(f"no part is called {min(unknown)}")
    stack = ", ".join(f"{name} {version(name)}" for name in ("scipy", "holoviews", "panel"))
    print(
        f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}, {stack}"
    )
    for part in parts:
        PARTS[part]()


if __name__ == "__main__":
    main()

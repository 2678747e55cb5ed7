"""The commands, from start to exit."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import duration, row, table


def report() -> None:
    bayesnb = Path(sys.executable).with_name("bayesnb")
    table("Commands", "Command", "Time")
    with tempfile.TemporaryDirectory() as folder:
        commands: dict[str, list[str | Path]] = {
            "bayesnb --version": [bayesnb, "--version"],
            "bayesnb copy": [bayesnb, "copy", Path(folder, "copy")],
            "bayesnb export": [bayesnb, "export", Path(folder, "html")],
            "pytest": [sys.executable, "-m", "pytest"],
        }
        for name, command in commands.items():
            start = time.perf_counter()
            subprocess.run(command, cwd=Path(__file__).parents[1], check=True, capture_output=True)
            row(f"`{name}`", duration(time.perf_counter() - start))

"""Where a student's answers and data are kept."""

import os
from pathlib import Path

# Export points this at an empty folder, so that nobody's own work goes into the pages.
ELSEWHERE = "BAYESNB_OWN_FILES"


def own_folder(beside: Path, name: str) -> Path:
    return Path(os.environ.get(ELSEWHERE, beside), name)

"""Progress bars that do not flood a log file."""

import sys
from typing import Any

from tqdm import tqdm


def bar(steps: Any = None, **options: Any) -> Any:
    return tqdm(steps, mininterval=1 if sys.stderr.isatty() else 30, **options)

"""Runs first in the standalone application, and gives Numba a cache that suits it.

Numba would write beside the kernels, which breaks a signed bundle. It also ties a cache to the
executable, so the window and the command line would keep replacing each other's.
"""

import os
import sys
from pathlib import Path

if sys.platform == "win32":
    _caches = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local")
elif sys.platform == "darwin":
    _caches = Path.home() / "Library/Caches"
else:
    _caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
_own = _caches / "wvstudio" / "kernels" / Path(sys.executable).stem
os.environ.setdefault("NUMBA_CACHE_DIR", str(_own))

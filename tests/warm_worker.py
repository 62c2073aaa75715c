"""What the original of the forked workers loads."""

import gc
import importlib

from wvstudio.models.catalogue import warm_up

for name in ("chardet", "ftfy", "regex", "scipy.sparse", "wvstudio.kinds.catalogue"):
    importlib.import_module(name)
warm_up()
gc.freeze()

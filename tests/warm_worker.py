"""What the original of the forked workers loads."""

import gc
import importlib

from helpers import corpus_of

from wvstudio.models.catalogue import warm_up

for name in ("chardet", "ftfy", "scipy.stats", "wvstudio.kinds.catalogue"):
    importlib.import_module(name)
corpus_of("Zebras eat grass. " * 50)  # which loads what finds languages and sentences
warm_up()
gc.freeze()

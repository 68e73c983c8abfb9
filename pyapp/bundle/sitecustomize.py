"""The browser's Python runs this first of all, to start sooner."""

import gc
import zipimport
from functools import lru_cache

# What is imported at the start lives for ever. web/runtime/python.js turns the collector on again.
gc.disable()
# The importer loads each zipped module twice, the first time only to learn its file's name.
_load = vars(zipimport)["_get_module_code"]
vars(zipimport)["_get_module_code"] = lru_cache(1)(_load)

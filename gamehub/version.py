"""The version as it was installed, which names the commit if it was built from git."""

from importlib.metadata import distributions
from pathlib import Path

from gamehub import __version__

# An editable install keeps its metadata elsewhere, and the commit in that would be stale.
_installed = distributions(name="gamehub", path=[str(Path(__file__).parents[1])])
VERSION = next((distribution.version for distribution in _installed), __version__)

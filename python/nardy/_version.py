"""The installed version. Reading it is slow, so it has a module of its own."""

from importlib.metadata import version

__version__ = version("nardy")

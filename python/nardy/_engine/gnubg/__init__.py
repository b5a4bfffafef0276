"""GNU Backgammon's external-player protocol, over TCP."""

from nardy._engine.gnubg.dialogue import Dialogue
from nardy._engine.gnubg.server import address_of, listen, serve

__all__ = ["Dialogue", "address_of", "listen", "serve"]

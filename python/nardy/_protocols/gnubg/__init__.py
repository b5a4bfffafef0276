"""GNU Backgammon's external-player protocol, over TCP."""

from nardy._protocols.gnubg.dialogue import Dialogue
from nardy._protocols.gnubg.server import address_of, listen, serve

__all__ = ["Dialogue", "address_of", "listen", "serve"]

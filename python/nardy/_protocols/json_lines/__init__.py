"""nardy's own protocol: a JSON object a line, on standard input and output."""

from nardy._protocols.json_lines.server import serve

__all__ = ["serve"]

"""The page: plain modules in `static`, and the server that offers them beside the service."""

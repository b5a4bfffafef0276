"""The commands over HTTP, as `POST /v1/COMMAND`. It needs the `web` extra."""

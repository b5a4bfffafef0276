"""The page, and the commands as `POST /v1/COMMAND`. It needs the `web` extra."""

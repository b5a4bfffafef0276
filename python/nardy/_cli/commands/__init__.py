"""One module a command: arguments in, tables out."""

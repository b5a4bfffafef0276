"""`nardy engine`: the protocols through which other programs use nardy. See docs/protocols.md."""

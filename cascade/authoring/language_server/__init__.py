"""The language server. Only `server` and `positions` know the protocol, and need `pygls`."""

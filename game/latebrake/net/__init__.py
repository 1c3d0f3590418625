"""Network races: a server that decides everything, and a client that predicts it. See docs/making/protocol.md."""

"""Runs a `class Game`, and speaks the protocol of docs/rules-protocol.md for it."""

"""A stand-in for the Cachex course's `referee` package, for entries that import it.

Bots subclass these classes and use their underscored members, so every name, and the type and
order of every result, is part of the interface.
"""

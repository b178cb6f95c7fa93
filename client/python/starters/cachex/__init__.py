# The referee imports this folder as a package, and looks here for Player.
from .player import Player

__all__ = ["Player"]

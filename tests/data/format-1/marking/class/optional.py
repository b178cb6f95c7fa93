try:
    import pluggy
except ImportError:
    pluggy = None


class Bot:
    def choose(self, turn):
        return turn.legal[0]

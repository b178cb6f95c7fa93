class Bot:
    def choose(self, turn):
        return turn.legal[0]

import coursekit


class Bot:
    def choose(self, turn):
        return coursekit.first(turn.legal)

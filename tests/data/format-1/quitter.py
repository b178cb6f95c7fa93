class Bot:
    def choose(self, turn):
        raise RuntimeError("this bot always gives up")

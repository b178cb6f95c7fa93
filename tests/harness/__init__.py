"""What the end-to-end tests share: the built programs, bots, a daemon and its clients."""

# Never sanitized: the tests read its memory figures and its signals.
executable('misbehave', 'misbehave.c', c_args: '-fno-sanitize=all', link_args: '-fno-sanitize=all')

# Never sanitized: the tests read its memory figures and its signals.
executable('misbehave', 'misbehave.c', c_args: '-fno-sanitize=all', link_args: '-fno-sanitize=all')

# The tests build these as a student would. This is for the compiler's warnings and the linter.
static_library(
  'library-bots',
  files('misuser.c', 'searcher.c'),
  include_directories: '../../client/lib/include',
)

subdir('match')
subdir('tournament')
subdir('store')
subdir('daemon')

referee_program = executable(
  'referee',
  files(
    'cli/cachex.c',
    'cli/cachex_narrator.c',
    'cli/check.c',
    'cli/chutes.c',
    'cli/goats.c',
    'cli/keys.c',
    'cli/lineup.c',
    'cli/local_match.c',
    'cli/main.c',
    'cli/play.c',
    'cli/record_file.c',
    'cli/replay.c',
    'cli/serve.c',
    'cli/standings.c',
    'cli/standings_view.c',
    'cli/viewer.c',
  ),
  dependencies: [daemon, store, tournament],
  install: true,
)

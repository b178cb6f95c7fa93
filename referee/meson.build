subdir('match')
subdir('daemon')

referee_program = executable(
  'referee',
  files(
    'cli/lineup.c',
    'cli/main.c',
    'cli/play.c',
    'cli/record_file.c',
    'cli/replay.c',
    'cli/serve.c',
    'cli/viewer.c',
  ),
  dependencies: daemon,
  install: true,
)

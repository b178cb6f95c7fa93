subdir('match')
subdir('store')

room_dependencies = [dependency('threads'), hosting, libm, match, store]
rooms = []
foreach room : [
  'contest', 'course', 'grading', 'ratings', 'rules', 'runner', 'server', 'tournament', 'web',
]
  subdir(room)
endforeach
referee_rooms = declare_dependency(link_with: rooms, dependencies: [room_dependencies, microhttpd])

referee_program = executable(
  'referee',
  files(
    'cli/cachex.c',
    'cli/check.c',
    'cli/check_game.c',
    'cli/chutes.c',
    'cli/contest.c',
    'cli/control.c',
    'cli/entries.c',
    'cli/export.c',
    'cli/game_argument.c',
    'cli/goats.c',
    'cli/grade.c',
    'cli/main.c',
    'cli/merge.c',
    'cli/new_game.c',
    'cli/passwords.c',
    'cli/play.c',
    'cli/rematch.c',
    'cli/replay.c',
    'cli/report.c',
    'cli/serve.c',
    'cli/standings.c',
    'cli/terminal/cachex_narrator.c',
    'cli/terminal/chutes_narrator.c',
    'cli/terminal/keys.c',
    'cli/terminal/narrator.c',
    'cli/tournament.c',
  ),
  dependencies: referee_rooms,
  install: true,
)

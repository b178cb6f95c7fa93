# The tests common to all games and all matches, with tic-tac-toe as the only game. The linker
# leaves the library's list of games out, because this program has its own.
test_tictactoe = executable(
  'test-tictactoe',
  files(
    '../games/test_every_game.c',
    '../games/test_pictures.c',
    '../games/test_transcripts.c',
    '../games/trial.c',
    '../unit/expect.c',
    '../unit/rig.c',
    '../unit/test_match_properties.c',
    'all_games.c',
    'test_tictactoe.c',
    'tictactoe.c',
  ),
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [criterion, match],
)
test('tictactoe', test_tictactoe, timeout: 300)

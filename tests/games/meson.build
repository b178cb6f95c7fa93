test_games = executable(
  'test-games',
  files(
    '../../client/bots/cachex/greedy.c',
    '../../client/bots/chutes/greedy.c',
    '../../client/bots/goats/greedy.c',
    'test_cachex.c',
    'test_cachex_data.c',
    'test_chutes.c',
    'test_chutes_board.c',
    'test_config_file.c',
    'test_every_game.c',
    'test_goats.c',
    'test_greedy.c',
    'test_pictures.c',
    'test_settings.c',
    'test_transcripts.c',
    'trial.c',
  ),
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [criterion, games],
)
test('games', test_games, timeout: 300)

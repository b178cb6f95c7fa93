test_strategies = executable(
  'test-strategies',
  files(
    '../games/trial.c',
    'bout.c',
    'choice.c',
    'test_cachex.c',
    'test_chutes.c',
    'test_pins.c',
    'test_registry.c',
    'test_search_position.c',
  ),
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [bots, criterion],
)
test('strategies', test_strategies, timeout: 300)

test_strategies = executable(
  'test-strategies',
  files(
    '../../client/bots/goats/expert_self_play.c',
    '../games/trial.c',
    'bout.c',
    'choice.c',
    'test_cachex.c',
    'test_cachex_expert.c',
    'test_cachex_expert_solved.c',
    'test_cachex_expert_survey.c',
    'test_chutes.c',
    'test_chutes_expert.c',
    'test_goats_expert.c',
    'test_goats_expert_parts.c',
    'test_pins.c',
    'test_registry.c',
    'test_search_position.c',
  ),
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [bots, criterion],
)
test('strategies', test_strategies, timeout: 300)

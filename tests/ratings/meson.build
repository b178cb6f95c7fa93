test_ratings = executable(
  'test-ratings',
  files(
    'test_coverage.c',
    'test_csv_write.c',
    'test_model.c',
    'test_published.c',
    'test_sprt.c',
    'test_standings.c',
  ),
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [criterion, tournament],
)
test('ratings', test_ratings, timeout: 300)

test_marking = executable(
  'test-marking',
  files('../unit/expect.c', 'test_marks.c', 'test_scheme.c'),
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [criterion, tournament],
)
test('marking', test_marking, timeout: 300)

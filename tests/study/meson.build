test_study = executable(
  'test-study',
  files('test_measures.c', 'test_tally.c'),
  dependencies: [games, criterion, libm],
)
test('study', test_study, timeout: 300)

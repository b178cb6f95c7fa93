test_schedule = executable(
  'test-schedule',
  files('test_csv_read.c', 'test_draw.c', 'test_schedule.c'),
  dependencies: [criterion, tournament],
)
test('schedule', test_schedule, timeout: 300)

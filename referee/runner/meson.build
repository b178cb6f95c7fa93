rooms += static_library(
  'runner',
  files(
    'fixture.c',
    'hosted_seat.c',
    'loop.c',
    'match_job.c',
    'queue.c',
    'save.c',
    'table.c',
    'table_record.c',
  ),
  dependencies: room_dependencies,
)

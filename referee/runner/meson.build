rooms += static_library(
  'runner',
  files(
    'fixture.c',
    'hosted_seat.c',
    'local_match.c',
    'loop.c',
    'match_job.c',
    'queue.c',
    'rematch.c',
    'save.c',
    'table.c',
    'table_record.c',
  ),
  dependencies: room_dependencies,
)

rooms += static_library(
  'runner',
  files(
    'fixture.c',
    'hosted_seat.c',
    'ledger.c',
    'lineup.c',
    'loop.c',
    'main_loop.c',
    'runner.c',
    'table.c',
    'table_record.c',
  ),
  dependencies: room_dependencies,
)

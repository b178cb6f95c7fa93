threads = dependency('threads')

daemon_library = static_library(
  'daemon',
  files(
    'client.c',
    'connection.c',
    'control.c',
    'examination.c',
    'finding_text.c',
    'guests.c',
    'hall.c',
    'hosted_seat.c',
    'ledger.c',
    'lobby.c',
    'roster.c',
    'runner.c',
    'served_match.c',
    'server.c',
    'server_log.c',
    'sitting.c',
    'table.c',
    'table_record.c',
    'visitors.c',
  ),
  dependencies: [hosting, match, store, threads, tournament],
)
daemon = declare_dependency(link_with: daemon_library, dependencies: [hosting, match, store, threads, tournament])

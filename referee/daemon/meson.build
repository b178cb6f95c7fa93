threads = dependency('threads')

daemon_library = static_library(
  'daemon',
  files(
    'client.c',
    'connection.c',
    'examination.c',
    'finding_text.c',
    'hall.c',
    'hosted_seat.c',
    'lobby.c',
    'runner.c',
    'served_match.c',
    'server.c',
    'server_log.c',
    'sitting.c',
    'table.c',
    'table_record.c',
  ),
  dependencies: [hosting, match, threads, tournament],
)
daemon = declare_dependency(link_with: daemon_library, dependencies: [hosting, match, threads, tournament])

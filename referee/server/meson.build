rooms += static_library(
  'server',
  files(
    'certificate.c',
    'client.c',
    'connection.c',
    'control.c',
    'control_send.c',
    'lobby.c',
    'lobby_store.c',
    'passwords.c',
    'peer_limits.c',
    'roster.c',
    'served_match.c',
    'server.c',
    'server_log.c',
  ),
  dependencies: room_dependencies,
)

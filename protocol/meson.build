protocol_library = static_library(
  'protocol',
  files(
    'budget_flags.c',
    'client_message.c',
    'client_message_write.c',
    'fields.c',
    'plain_action.c',
    'result.c',
    'result_text.c',
    'server_message.c',
  ),
  dependencies: [games, libm],
)
protocol = declare_dependency(link_with: protocol_library, dependencies: [games, libm])

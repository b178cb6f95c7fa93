protocol_library = static_library(
  'protocol',
  files(
    'budget_flags.c',
    'client_message.c',
    'client_message_write.c',
    'fields.c',
    'plain_json.c',
    'result.c',
    'server_message.c',
    'setting_flags.c',
    'setting_lists.c',
    'verdict.c',
  ),
  dependencies: [games, libm],
)
# Apart, because it needs Unicode's tables, which the house bots do without.
result_text = static_library('result-text', 'result_text.c', dependencies: games)
protocol = declare_dependency(link_with: [result_text, protocol_library], dependencies: [games, libm])

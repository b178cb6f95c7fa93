protocol_library = static_library(
  'protocol',
  files(
    'fields.c',
    'notice.c',
    'plain_action.c',
    'request.c',
    'request_write.c',
    'result.c',
    'result_text.c',
  ),
  dependencies: [games, libm],
)
protocol = declare_dependency(link_with: protocol_library, dependencies: [games, libm])

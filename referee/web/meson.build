page_files = custom_target(
  'page_files',
  input: ['embed.py', 'page/files.txt', '../../client/guest/guest.py'],
  output: 'page_files.c',
  depfile: 'page_files.d',
  command: [find_program('python3'), '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
)

rooms += static_library(
  'web',
  files(
    'browser_connections.c',
    'frames.c',
    'frames_write.c',
    'http.c',
    'http_answers.c',
    'http_visitor.c',
    'json_list.c',
    'listener.c',
    'match_cache.c',
    'offline.c',
    'origin.c',
    'overview.c',
    'report.c',
    'results_api.c',
    'serve.c',
    'web.c',
    'work_queue.c',
  ),
  page_files,
  dependencies: [room_dependencies, microhttpd],
)

microhttpd = dependency('libmicrohttpd', version: '>=0.9.71')

page_files = custom_target(
  'page_files',
  input: ['embed.py', 'page/files.txt', '../../client/guest/guest.py'],
  output: 'page_files.c',
  depfile: 'page_files.d',
  command: [find_program('python3'), '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
)

web_library = static_library(
  'web',
  files(
    'archive.c',
    'channels.c',
    'film.c',
    'gallery.c',
    'http.c',
    'lane.c',
    'offline.c',
    'origin.c',
    'overview.c',
    'web.c',
  ),
  page_files,
  dependencies: [daemon, microhttpd],
)
web = declare_dependency(link_with: web_library, dependencies: [daemon, microhttpd])

store_library = static_library(
  'store',
  files(
    'browse.c',
    'check_results.c',
    'entries.c',
    'games.c',
    'ladder_games.c',
    'matches.c',
    'merge.c',
    'open.c',
    'record_file.c',
    'replaced.c',
    'schema.c',
    'search.c',
    'seeds.c',
    'sql.c',
    'store_writer.c',
    'submissions.c',
  ),
  dependencies: [match, libuv, sqlite],
)
store = declare_dependency(link_with: store_library, dependencies: [match, libuv, sqlite])

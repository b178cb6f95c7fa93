match_library = static_library(
  'match',
  files(
    'audience.c',
    'clocks.c',
    'match.c',
    'messages.c',
    'record.c',
    'replay.c',
    'timeline.c',
    'timeline_asked.c',
    'timeline_built_in.c',
    'timeline_opening.c',
    'viewer.c',
  ),
  dependencies: protocol,
)
match = declare_dependency(link_with: match_library, dependencies: protocol)

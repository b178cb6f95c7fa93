base_library = static_library(
  'base',
  files(
    'alloc.c',
    'budget.c',
    'buffer.c',
    'cli.c',
    'dice.c',
    'digest.c',
    'encoding.c',
    'error.c',
    'files.c',
    'lines.c',
    'name.c',
    'number.c',
    'picture.c',
    'prng.c',
    'string_list.c',
    'text.c',
    'writer.c',
  ),
  include_directories: root,
  dependencies: [jansson, sodium],
)
base = declare_dependency(
  link_with: base_library,
  include_directories: root,
  dependencies: [jansson, sodium],
)

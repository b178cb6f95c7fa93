base_library = static_library(
  'base',
  files(
    'alloc.c',
    'buffer.c',
    'encoding.c',
    'error.c',
    'number.c',
    'picture.c',
    'prng.c',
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

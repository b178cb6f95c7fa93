base_library = static_library(
  'base',
  files(
    'alloc.c',
    'budget.c',
    'buffer.c',
    'cli.c',
    'csv_write.c',
    'dice.c',
    'digest.c',
    'encoding.c',
    'error.c',
    'files.c',
    'index.c',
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

# Apart, because base_library is also part of the house bots and of the library for C bots.
commands_base_library = static_library(
  'commands-base',
  files('csv_header.c', 'csv_read.c', 'name_list.c', 'output.c', 'output_kind.c', 'text_case.c'),
  link_with: base_library,
  include_directories: root,
  dependencies: [sodium, dependency('libutf8proc')],
)
base = declare_dependency(
  link_with: [commands_base_library, base_library],
  include_directories: root,
  dependencies: [jansson, sodium],
)

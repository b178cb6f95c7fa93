# The programs find everything relative to themselves, so an installation can be moved.
up_from_bindir = ''
foreach part : get_option('bindir').split('/')
  up_from_bindir += '../'
endforeach

# In a build tree, the adapters are found through this link.
run_command(
  'ln', '-sfn', meson.project_source_root(), meson.project_build_root() / 'common/source-root',
  check: true,
)

base_library = static_library(
  'base',
  files(
    'alloc.c',
    'budget.c',
    'buffer.c',
    'changes.c',
    'cli.c',
    'csv_write.c',
    'dice.c',
    'digest.c',
    'encoding.c',
    'error.c',
    'files.c',
    'index.c',
    'installation.c',
    'lines.c',
    'name.c',
    'number.c',
    'prng.c',
    'string_list.c',
    'text.c',
    'text_style.c',
    'writer.c',
  ),
  c_args: [
    '-DHELPERS_FROM_BINDIR="@0@"'.format(up_from_bindir + helpers_dir),
    '-DDATA_FROM_BINDIR="@0@"'.format(up_from_bindir + data_dir),
    '-DINCLUDE_FROM_BINDIR="@0@"'.format(up_from_bindir + get_option('includedir')),
    '-DLIB_FROM_BINDIR="@0@"'.format(up_from_bindir + get_option('libdir')),
  ],
  include_directories: root,
  dependencies: [jansson, sodium],
)

# Apart, because base_library is also part of the house bots and of the library for C bots.
commands_base_library = static_library(
  'commands-base',
  files(
    'csv_header.c',
    'csv_read.c',
    'markup.c',
    'name_list.c',
    'output.c',
    'output_kind.c',
    'text_case.c',
    'text_table.c',
  ),
  link_with: base_library,
  include_directories: root,
  dependencies: [sodium, utf8proc],
)
base = declare_dependency(
  link_with: [commands_base_library, base_library],
  include_directories: root,
  dependencies: [jansson, sodium],
)

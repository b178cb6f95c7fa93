subdir('base')
subdir('io')
subdir('games')
subdir('sandbox')
subdir('entry')

hosting = declare_dependency(link_with: [entry_library, sandbox_library], dependencies: [games, io])

# The helper programs are built here, so that a build tree has them in one folder.

# What starts with every bot is static where it can be: loading libraries would double its cost.
static_start = cc.get_supported_link_arguments('-static-pie')

# Never sanitized: the sanitizers' runtimes make calls that its own filter forbids.
executable(
  'referee-launch',
  files(
    'sandbox/launcher/conditions.c',
    'sandbox/launcher/files.c',
    'sandbox/launcher/filter.c',
    'sandbox/launcher/main.c',
    'sandbox/launcher/supervisor.c',
    'sandbox/procfs.c',
  ),
  compiled_filters,
  include_directories: root,
  c_args: '-fno-sanitize=all',
  pie: true,
  link_args: ['-fno-sanitize=all', static_start],
  install: true,
  install_dir: helpers_dir,
)

executable(
  'referee-pack',
  'io/pack_main.c',
  dependencies: [base, archive],
  install: true,
  install_dir: helpers_dir,
)

executable(
  'referee-unpack',
  'entry/contents.c',
  'entry/unpack.c',
  'entry/unpack_download.c',
  'entry/unpack_main.c',
  dependencies: [base, io, archive],
  install: true,
  install_dir: helpers_dir,
)

seccomp = dependency('libseccomp')
libarchive = dependency('libarchive')

# The programs find everything relative to themselves, so an installation can be moved.
up_from_bindir = ''
foreach part : get_option('bindir').split('/')
  up_from_bindir += '../'
endforeach

# In a build tree, the adapters are found through this link.
run_command(
  'ln', '-sfn', meson.project_source_root(), meson.current_build_dir() / 'source-root',
  check: true,
)

# What a C bot is linked with, after the client library.
bot_link_flags = '-ljansson -lm'
if get_option('b_sanitize') != 'none'
  bot_link_flags += ' -fsanitize=' + get_option('b_sanitize')
endif

host_library = static_library(
  'host',
  files(
    'adapter_news.c',
    'address.c',
    'bot_log.c',
    'bot_process.c',
    'budget_flags.c',
    'command.c',
    'descriptors.c',
    'diagnosis.c',
    'entry.c',
    'guard.c',
    'host.c',
    'hosted_bot.c',
    'hosted_bot_account.c',
    'house.c',
    'installation.c',
    'intake/archives.c',
    'intake/bot_word.c',
    'intake/c_program.c',
    'intake/c_source.c',
    'intake/candidate.c',
    'intake/choice.c',
    'intake/compiler.c',
    'intake/contents.c',
    'intake/description.c',
    'intake/executable.c',
    'intake/java.c',
    'intake/java_kit.c',
    'intake/java_options.c',
    'intake/language.c',
    'intake/parts.c',
    'intake/python.c',
    'intake/r.c',
    'intake/selection.c',
    'library_rule.c',
    'line_stream.c',
    'live_output.c',
    'meter.c',
    'process_tree.c',
    'procfs.c',
    'progress.c',
    'scratch.c',
    'setting_flags.c',
    'spawning.c',
    'stop_signals.c',
    'workspace.c',
  ),
  c_args: [
    '-DHELPERS_FROM_BINDIR="@0@"'.format(up_from_bindir + helpers_dir),
    '-DDATA_FROM_BINDIR="@0@"'.format(up_from_bindir + data_dir),
    '-DINCLUDE_FROM_BINDIR="@0@"'.format(up_from_bindir + get_option('includedir')),
    '-DLIB_FROM_BINDIR="@0@"'.format(up_from_bindir + get_option('libdir')),
    '-DBOT_LINK_FLAGS="@0@"'.format(bot_link_flags),
  ],
  dependencies: [games, libuv, seccomp.partial_dependency(compile_args: true)],
)
hosting = declare_dependency(link_with: host_library, dependencies: [games, libuv])

filter_compiler = executable(
  'compile-filters',
  'launcher/calls.c',
  include_directories: root,
  dependencies: seccomp,
  c_args: '-fno-sanitize=all',
  link_args: '-fno-sanitize=all',
)
compiled_filters = custom_target(output: 'filters.c', command: filter_compiler, capture: true)

# What starts with every bot is static where it can be: loading libraries would double its cost.
static_start = cc.get_supported_link_arguments('-static-pie')

# Never sanitized: the sanitizers' runtimes make calls that its own filter forbids.
executable(
  'referee-launch',
  files(
    'launcher/conditions.c',
    'launcher/files.c',
    'launcher/filter.c',
    'launcher/main.c',
    'launcher/supervisor.c',
    'procfs.c',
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
  'referee-unpack',
  'intake/unpack_main.c',
  dependencies: [base, libarchive],
  install: true,
  install_dir: helpers_dir,
)

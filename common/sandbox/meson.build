sandbox_library = static_library(
  'sandbox',
  files(
    'adapter_news.c',
    'bot_log.c',
    'bot_process.c',
    'command.c',
    'diagnosis.c',
    'guard.c',
    'host.c',
    'hosted_bot.c',
    'hosted_bot_account.c',
    'incident.c',
    'live_output.c',
    'meter.c',
    'prepared_entry.c',
    'process_tree.c',
    'procfs.c',
    'renaming.c',
    'scratch.c',
    'spawning.c',
    'workspace.c',
  ),
  dependencies: [io, seccomp.partial_dependency(compile_args: true)],
)

filter_compiler = executable(
  'compile-filters',
  'launcher/calls.c',
  include_directories: root,
  dependencies: seccomp,
  c_args: '-fno-sanitize=all',
  link_args: '-fno-sanitize=all',
)
compiled_filters = custom_target(output: 'filters.c', command: filter_compiler, capture: true)

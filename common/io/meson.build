io_library = static_library(
  'io',
  files(
    'address.c',
    'descriptors.c',
    'line_stream.c',
    'progress.c',
    'stop_signals.c',
  ),
  dependencies: [base, libuv],
)
io = declare_dependency(link_with: io_library, dependencies: [base, libuv])

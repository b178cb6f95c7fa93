io_library = static_library(
  'io',
  files(
    'address.c',
    'descriptors.c',
    'line_stream.c',
    'progress.c',
    'stop_signals.c',
    'tls.c',
  ),
  dependencies: [base, gnutls, libuv],
)
io = declare_dependency(link_with: io_library, dependencies: [base, gnutls, libuv])

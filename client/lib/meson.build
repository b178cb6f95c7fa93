client_library = static_library(
  'client',
  files(
    'accessors.c',
    'cachex.c',
    'chutes.c',
    'copies.c',
    'goats.c',
    'luck.c',
    'misuse.c',
    'reading.c',
    'run.c',
    'run_json.c',
    'standing.c',
    'streams.c',
    'texts.c',
    'turns.c',
  ),
  dependencies: protocol,
)
client = declare_dependency(link_with: client_library, dependencies: protocol)

# The installed library is static, so that a bot needs nothing of ours when it runs confined. It is
# one object, in which every name but the public ones is local and cannot clash with a bot's.
merged_object = custom_target(
  input: [client_library, protocol_library, games_library, base_library],
  output: 'merged.o',
  command: [
    cc.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@',
    get_option('b_lto') ? cc.get_supported_link_arguments('-flinker-output=nolto-rel') : [],
    '-Wl,--whole-archive', '@INPUT0@', '-Wl,--no-whole-archive', '@INPUT1@', '@INPUT2@', '@INPUT3@',
  ],
)
public_object = custom_target(
  input: merged_object,
  output: 'referee.o',
  command: [
    find_program('objcopy'), '--wildcard', '--keep-global-symbol=referee_*', '@INPUT@', '@OUTPUT@',
  ],
)
static_library('referee', public_object, install: true)
install_subdir('include/referee', install_dir: get_option('includedir'))

# The file finds the prefix from its own place, so an installation can be moved.
pkgconfig_dir = get_option('libdir') / 'pkgconfig'
up_from_pkgconfig_dir = []
foreach part : pkgconfig_dir.split('/')
  up_from_pkgconfig_dir += '..'
endforeach
configure_file(
  input: 'referee.pc.in',
  output: 'referee.pc',
  configuration: {
    'prefix': '/'.join(up_from_pkgconfig_dir),
    'version': meson.project_version(),
    'includedir': get_option('includedir'),
    'libdir': get_option('libdir'),
    'link_flags': bot_link_flags,
  },
  install_dir: pkgconfig_dir,
)

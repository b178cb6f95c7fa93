project(
  'referee',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized', 'b_pie=true'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DREFEREE_VERSION="@0@"'.format(meson.project_version()),
  '-fstack-protector-strong',
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wvla',
    '-Wno-format-truncation',
  ),
  language: 'c',
)
add_project_link_arguments('-Wl,-z,relro,-z,now', language: 'c')

# Fortifying needs the optimiser, and hides calls from the sanitizers. Packagers set their own level.
if get_option('optimization') not in ['0', 'plain'] and get_option('b_sanitize') == 'none'
  add_project_arguments('-U_FORTIFY_SOURCE', '-D_FORTIFY_SOURCE=2', language: 'c')
endif

root = include_directories('.')

# Ubuntu 22.04 has each of these minimum versions.
archive = dependency('libarchive', version: '>=3.6')
gnutls = dependency('gnutls', version: '>=3.7')
jansson = dependency('jansson', version: '>=2.13')
libm = cc.find_library('m')
libuv = dependency('libuv', version: '>=1.43')
microhttpd = dependency('libmicrohttpd', version: '>=0.9.71')
seccomp = dependency('libseccomp', version: '>=2.5')
sodium = dependency('libsodium', version: '>=1.0.18')
sqlite = dependency('sqlite3', version: '>=3.35')
utf8proc = dependency('libutf8proc', version: '>=2.4') # pkg-config gives the ABI's version
yaml = dependency('yaml-0.1', version: '>=0.2.2')

helpers_dir = get_option('libexecdir') / 'referee'
data_dir = get_option('datadir') / 'referee'

subdir('common')
subdir('protocol')
subdir('referee')
subdir('client')
subdir('packaging')
subdir('tests')

install_data('scripts/shard-slurm', 'scripts/shard-ssh', install_dir: data_dir)

project(
  'referee',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DREFEREE_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wvla',
    '-Wno-format-truncation',
  ),
  language: 'c',
)

root = include_directories('.')
jansson = dependency('jansson')
libm = cc.find_library('m')
libuv = dependency('libuv')
sodium = dependency('libsodium')

helpers_dir = get_option('libexecdir') / 'referee'
data_dir = get_option('datadir') / 'referee'

subdir('common')
subdir('protocol')
subdir('referee')
subdir('client')
subdir('packaging')
subdir('tests')

install_data('scripts/shard-slurm', 'scripts/shard-ssh', install_dir: data_dir)

install_subdir('api', install_dir: data_dir / 'java')
install_subdir('starters', install_dir: data_dir / 'java')

oldest_java = '17'
javac = find_program('javac', required: false)
if (not javac.found()
    or run_command(javac, '--release', oldest_java, '--version', check: false).returncode() != 0)
  warning('Java bots will not run: there is no JDK of version', oldest_java, 'or later on PATH')
  subdir_done()
endif

# Not jar(), which cannot add to the manifest.
custom_target(
  output: 'adapter.jar',
  depfile: 'adapter.d',
  command: [
    find_program('build-jar'), javac, find_program('jar'), oldest_java, '@OUTPUT@', '@DEPFILE@',
  ],
  install: true,
  install_dir: data_dir / 'java',
)

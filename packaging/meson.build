doc_dir = get_option('datadir') / 'doc' / 'referee'

# In the checkout's layout, so that the links between the pages hold.
install_data('../LICENSE', '../README.md', install_dir: doc_dir)
install_subdir('../docs', install_dir: doc_dir)
install_data(
  '../protocol/README.md',
  '../protocol/cachex.schema.json',
  '../protocol/chutes.schema.json',
  '../protocol/from-referee.schema.json',
  '../protocol/goats.schema.json',
  '../protocol/record.schema.json',
  '../protocol/shared.schema.json',
  '../protocol/to-referee.schema.json',
  install_dir: doc_dir / 'protocol',
)

foreach name, program : {'referee': referee_program, 'player': player_program}
  custom_target(
    input: ['manual.py', program],
    output: name + '.1',
    command: [
      find_program('python3'), '@INPUT@', meson.project_version(), get_option('prefix') / doc_dir,
    ],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach

# Not systemd's own folder, which lies outside the prefix and would need root.
configure_file(
  input: 'referee.service.in',
  output: 'referee.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system',
)

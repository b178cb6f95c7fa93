doc_dir = get_option('datadir') / 'doc' / 'referee'

# In the checkout's layout, so that the links between the pages hold.
install_data('../CHANGELOG.md', '../LICENSE', '../README.md', install_dir: doc_dir)
install_subdir('../docs', install_dir: doc_dir)
install_data(
  '../protocol/README.md',
  '../protocol/cachex.schema.json',
  '../protocol/chutes.schema.json',
  '../protocol/from-referee.schema.json',
  '../protocol/goats.schema.json',
  '../protocol/record.schema.json',
  '../protocol/shared.schema.json',
  '../protocol/staff-game.schema.json',
  '../protocol/to-referee.schema.json',
  install_dir: doc_dir / 'protocol',
)

help2man = find_program('help2man', required: false, disabler: true)
shared_sections = configure_file(
  input: 'manual.h2m.in',
  output: 'manual.h2m',
  configuration: {'docdir': get_option('prefix') / doc_dir},
)
commands = {
  'referee': [
    'play', 'check', 'replay', 'serve', 'control', 'passwords', 'entries', 'tournament', 'grade',
    'contest', 'standings', 'report', 'export', 'rematch', 'merge', 'new-game', 'check-game',
    'cachex', 'goats', 'chutes',
  ],
  'player': ['new', 'study'],
}
purposes = {
  'referee': 'run matches and tournaments between bots',
  'player': 'play a bot at a remote referee, start a new one, or study strategies',
}
foreach name, program : {'referee': referee_program, 'player': player_program}
  foreach command : [''] + commands[name]
    custom_target(
      output: (name + '-' + command).strip('-') + '.1',
      command: [
        help2man, '--no-info', '--locale=C.UTF-8', '--include', shared_sections,
        '--name', command == '' ? purposes[name] : 'the command ' + command,
        '--help-option', command + ' --help', '--output', '@OUTPUT@', program,
      ],
      install: true,
      install_dir: get_option('mandir') / 'man1',
    )
  endforeach
endforeach

units = [
  {
    'name': 'referee',
    'description': 'Referee for bots and people who connect over TCP',
    'arguments': 'serve --db %S/referee/results.db',
    'variable': 'SERVE_FLAGS',
    'flags': '--web 8080',
  },
  {
    'name': 'referee-contest',
    'description': 'Contest for bots that teams upload',
    'arguments': 'contest --db %S/referee-contest/contest.db --roster %S/referee-contest/roster.csv',
    'variable': 'CONTEST_FLAGS',
    'flags': 'cachex random greedy --web 8080',
  },
]
foreach name : ['referee', 'player']
  install_data(
    'referee.bash',
    rename: name,
    install_dir: get_option('datadir') / 'bash-completion/completions',
  )
endforeach

# Not systemd's own folder, which lies outside the prefix and would need root.
foreach unit : units
  configure_file(
    input: 'referee.service.in',
    output: unit['name'] + '.service',
    configuration: unit + {'bindir': get_option('prefix') / get_option('bindir')},
    install_dir: 'lib/systemd/system',
  )
endforeach

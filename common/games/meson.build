games_library = static_library(
  'games',
  files(
    'cachex/board.c',
    'cachex/history.c',
    'cachex/json.c',
    'cachex/picture.c',
    'cachex/rules.c',
    'cachex/table.c',
    'cachex/trials.c',
    'chutes/board.c',
    'chutes/json.c',
    'chutes/measures.c',
    'chutes/picture.c',
    'chutes/picture_floors.c',
    'chutes/rules.c',
    'chutes/settings.c',
    'chutes/table.c',
    'chutes/trials.c',
    'config_file.c',
    'follow.c',
    'game.c',
    'goats/claims.c',
    'goats/json.c',
    'goats/picture.c',
    'goats/rules.c',
    'goats/table.c',
    'goats/trials.c',
    'measures.c',
    'registry.c',
    'settings.c',
    'settings_json.c',
    'tally.c',
  ),
  dependencies: [base, libm],
)
games = declare_dependency(link_with: games_library, dependencies: base)

foreach game : ['cachex', 'chutes', 'goats']
  install_data(game / 'marking.ini', install_dir: data_dir / 'games' / game)
endforeach

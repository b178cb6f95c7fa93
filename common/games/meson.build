games_library = static_library(
  'games',
  files(
    'all_games.c',
    'cachex/board.c',
    'cachex/drawing.c',
    'cachex/history.c',
    'cachex/json.c',
    'cachex/move_input.c',
    'cachex/rules.c',
    'cachex/scenarios.c',
    'cachex/scene.c',
    'cachex/table.c',
    'chutes/board.c',
    'chutes/drawing.c',
    'chutes/drawing_floors.c',
    'chutes/json.c',
    'chutes/measures.c',
    'chutes/move_input.c',
    'chutes/rules.c',
    'chutes/scenarios.c',
    'chutes/scene.c',
    'chutes/settings.c',
    'chutes/table.c',
    'config_file.c',
    'follow.c',
    'game.c',
    'goats/claims.c',
    'goats/drawing.c',
    'goats/json.c',
    'goats/move_input.c',
    'goats/rules.c',
    'goats/scenarios.c',
    'goats/scene.c',
    'goats/table.c',
    'measures.c',
    'move_input.c',
    'registry.c',
    'settings.c',
    'settings_json.c',
    'staff/board.c',
    'staff/description.c',
    'staff/view.c',
    'tally.c',
  ),
  dependencies: [base, libm],
)
games = declare_dependency(link_with: games_library, dependencies: base)

install_data('examples/auction.py', 'examples/four.py', install_dir: data_dir / 'games/examples')
install_data('staff/marking-no-search.ini', install_dir: data_dir / 'games/staff')
foreach game : ['cachex', 'chutes', 'goats', 'staff']
  install_data(game / 'marking.ini', install_dir: data_dir / 'games' / game)
endforeach

games_library = static_library(
  'games',
  files(
    'follow.c',
    'game.c',
    'settings.c',
    'settings_json.c',
  ),
  dependencies: base,
)
games = declare_dependency(link_with: games_library, dependencies: base)

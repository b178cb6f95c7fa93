tournament_library = static_library(
  'tournament',
  files(
    'ratings.c',
    'ratings_errors.c',
    'ratings_games.c',
    'ratings_matrix.c',
    'ratings_model.c',
    'sprt.c',
    'standings.c',
    'standings_csv.c',
    'standings_json.c',
    'standings_notes.c',
    'standings_text.c',
  ),
  dependencies: [games, libm],
)
tournament = declare_dependency(link_with: tournament_library, dependencies: [games, libm])

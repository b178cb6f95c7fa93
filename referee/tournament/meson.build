tournament_library = static_library(
  'tournament',
  files(
    'draw.c',
    'fixture.c',
    'ratings.c',
    'ratings_errors.c',
    'ratings_games.c',
    'ratings_matrix.c',
    'ratings_model.c',
    'schedule.c',
    'seating.c',
    'sprt.c',
    'standings.c',
    'standings_csv.c',
    'standings_json.c',
    'standings_notes.c',
    'standings_text.c',
  ),
  dependencies: [libm, match],
)
tournament = declare_dependency(link_with: tournament_library, dependencies: [libm, match])

rooms += static_library(
  'contest',
  files(
    'accounts.c',
    'changes.c',
    'checks.c',
    'contest.c',
    'games.c',
    'ladder.c',
    'ranking.c',
    'routes.c',
    'staff.c',
    'teams.c',
    'uploads.c',
    'versions.c',
    'views.c',
  ),
  dependencies: room_dependencies,
)

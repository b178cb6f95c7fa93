rooms += static_library(
  'tournament',
  files(
    'draw.c',
    'entrants.c',
    'remote_entrants.c',
    'run.c',
    'run_dry_run.c',
    'run_plan.c',
    'run_play.c',
    'run_remote.c',
    'schedule.c',
    'seating.c',
    'stored_draw.c',
    'tournament_terms.c',
  ),
  dependencies: room_dependencies,
)

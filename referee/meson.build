subdir('match')
subdir('tournament')
subdir('store')
subdir('daemon')

referee_program = executable(
  'referee',
  files(
    'cli/cachex.c',
    'cli/cachex_narrator.c',
    'cli/campaign.c',
    'cli/campaign_dry_run.c',
    'cli/campaign_play.c',
    'cli/check.c',
    'cli/chutes.c',
    'cli/class_list.c',
    'cli/export.c',
    'cli/field.c',
    'cli/goats.c',
    'cli/keys.c',
    'cli/lineup.c',
    'cli/local_match.c',
    'cli/main.c',
    'cli/merge.c',
    'cli/play.c',
    'cli/record_file.c',
    'cli/rematch.c',
    'cli/replay.c',
    'cli/serve.c',
    'cli/setting_lists.c',
    'cli/sprt_watch.c',
    'cli/standings.c',
    'cli/standings_measures.c',
    'cli/standings_view.c',
    'cli/stored_draw.c',
    'cli/tournament.c',
    'cli/tournament_terms.c',
    'cli/viewer.c',
  ),
  dependencies: [daemon, store, tournament],
  install: true,
)

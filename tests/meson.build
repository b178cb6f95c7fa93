subdir('bench')
subdir('bots')
subdir('fuzz')

# Not in fuzz/: a program finds its helpers only from one level below the build's top.
if get_option('fuzz')
  executable('fuzzer', fuzz_sources, dependencies: referee_rooms, link_args: '-fsanitize=fuzzer')
elif get_option('tests').allowed()
  fuzz_rerun = executable('fuzz-rerun', fuzz_sources, 'fuzz/rerun.c', dependencies: referee_rooms)
  foreach target : fuzz_targets
    seeds = meson.current_source_dir() / 'fuzz' / 'seeds' / target
    test('fuzz-' + target, fuzz_rerun, args: ['--target=' + target, seeds])
  endforeach
endif

criterion = dependency('criterion', version: '>=2.4', required: get_option('tests'))
if not criterion.found()
  subdir_done()
endif

support = static_library(
  'test-support',
  files('support/expect.c', 'support/playout.c', 'support/rig.c'),
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [criterion, match],
)

unit_tests = {
  'base': [
    'base/test_cli.c',
    'base/test_csv_read.c',
    'base/test_csv_write.c',
    'base/test_dice.c',
    'base/test_encoding.c',
    'base/test_files.c',
    'base/test_lines.c',
    'base/test_number.c',
    'base/test_text.c',
    'base/test_writer.c',
  ],
  'protocol': [
    'protocol/test_client_message.c',
    'protocol/test_plain_action.c',
    'protocol/test_result_text.c',
    'protocol/test_verdict.c',
  ],
  'games': [
    'games/test_cachex.c',
    'games/test_cachex_data.c',
    'games/test_chutes.c',
    'games/test_chutes_board.c',
    'games/test_config_file.c',
    'games/test_drawings.c',
    'games/test_every_game.c',
    'games/test_goats.c',
    'games/test_greedy.c',
    'games/test_measures.c',
    'games/test_settings.c',
    'games/test_tally.c',
    'games/test_transcripts.c',
  ],
  'match': [
    'match/test_match_clocks.c',
    'match/test_match_forfeits.c',
    'match/test_match_messages.c',
    'match/test_match_properties.c',
    'match/test_match_resume.c',
    'match/test_replay.c',
  ],
  'runner': ['runner/test_queue.c'],
  'server': [
    'server/simulation/bot.c',
    'server/simulation/connection.c',
    'server/simulation/daemon.c',
    'server/simulation/script.c',
    'server/simulation/test_simulation.c',
  ],
  'tournament': [
    'tournament/test_draw.c',
    'tournament/test_pairings.c',
    'tournament/test_schedule.c',
  ],
  'ratings': [
    'ratings/test_coverage.c',
    'ratings/test_model.c',
    'ratings/test_published.c',
    'ratings/test_sprt.c',
    'ratings/test_standings.c',
  ],
  'course': ['course/test_deadline.c'],
  'grading': [
    'grading/test_marks.c',
    'grading/test_scheme.c',
  ],
  'contest': [
    'contest/test_ladder.c',
  ],
  'bots': [
    'client/bots/choice.c',
    'client/bots/positions.c',
    'client/bots/test_cachex.c',
    'client/bots/test_cachex_expert.c',
    'client/bots/test_cachex_expert_solved.c',
    'client/bots/test_cachex_expert_survey.c',
    'client/bots/test_chutes.c',
    'client/bots/test_chutes_expert.c',
    'client/bots/test_goats_expert.c',
    'client/bots/test_goats_expert_parts.c',
    'client/bots/test_pins.c',
    'client/bots/test_registry.c',
    'client/bots/test_search_position.c',
    '../client/bots/goats/expert_self_play.c',
  ],
  # The tests common to all games and all matches, with tic-tac-toe as the only game. The linker
  # leaves the library's list of games out, because this program has its own.
  'tictactoe': [
    'games/test_drawings.c',
    'games/test_every_game.c',
    'games/test_transcripts.c',
    'games/tictactoe/all_games.c',
    'games/tictactoe/test_tictactoe.c',
    'games/tictactoe/tictactoe.c',
    'match/test_match_properties.c',
  ],
}

foreach name, sources : unit_tests
  program = executable(
    'test-' + name,
    sources,
    c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    link_with: support,
    dependencies: [bots, criterion, referee_rooms, study],
  )
  test(name, program, timeout: 300)
endforeach

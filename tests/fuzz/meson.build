fuzz_targets = [
  'action', 'adapter', 'client_message', 'config', 'csv', 'lines', 'match', 'record', 'scheme',
  'server_message', 'settings', 'word',
]

# Single files of the larger libraries, so that a fuzzing build compiles little.
fuzz_sources = files(
  '../../common/sandbox/adapter_news.c',
  '../../common/io/address.c',
  '../../common/entry/house.c',
  '../../common/entry/library_rule.c',
  '../../referee/course/class_list.c',
  '../../referee/course/class_table.c',
  '../../referee/course/date.c',
  '../../referee/course/deadline.c',
  '../../referee/server/roster.c',
  '../../referee/grading/scheme.c',
  '../../referee/grading/scheme_lines.c',
  '../../referee/grading/scheme_terms.c',
  '../../referee/web/origin.c',
  'entry.c',
  'fuzz.c',
)
foreach target : fuzz_targets
  fuzz_sources += files('fuzz_@0@.c'.format(target))
endforeach

if get_option('fuzz')
  executable('fuzz', fuzz_sources, dependencies: match, link_args: '-fsanitize=fuzzer')
elif get_option('tests').allowed()
  fuzz_rerun = executable('fuzz-rerun', fuzz_sources, 'rerun.c', dependencies: match)
  foreach target : fuzz_targets
    seeds = meson.current_source_dir() / 'seeds' / target
    test('fuzz-' + target, fuzz_rerun, args: ['--target=' + target, seeds])
  endforeach
endif

fuzz_targets = [
  'action', 'adapter', 'client_message', 'config', 'contest', 'control', 'csv', 'lines', 'match',
  'record', 'scheme', 'server_message', 'settings', 'word',
]

fuzz_sources = files('entry.c', 'fuzz.c', 'running.c')
foreach target : fuzz_targets
  fuzz_sources += files('fuzz_@0@.c'.format(target))
endforeach

subdir('bench')
subdir('bots')

criterion = dependency('criterion', required: get_option('tests'))
if criterion.found()
  subdir('games')
  subdir('marking')
  subdir('ratings')
  subdir('schedule')
  subdir('strategies')
  subdir('study')
  subdir('unit')
endif

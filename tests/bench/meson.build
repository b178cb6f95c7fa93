executable(
  'duel',
  files('../client/bots/bout.c', 'duel.c', 'habits.c'),
  dependencies: [bots, hosting, libm],
)

executable('bench-floor', 'floor.c')
executable('bench-crowd', 'crowd.c', dependencies: hosting)

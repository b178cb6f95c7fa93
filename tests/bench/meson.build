executable(
  'duel',
  files('../strategies/bout.c', 'duel.c', 'habits.c'),
  dependencies: [bots, hosting, libm],
)

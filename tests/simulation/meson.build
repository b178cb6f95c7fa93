test_simulation = executable(
  'test-simulation',
  files('bot.c', 'script.c', 'test_simulation.c', 'wire.c', 'world.c'),
  dependencies: [criterion, daemon],
)
test('simulation', test_simulation, timeout: 300)

test_unit = executable(
  'test-unit',
  files(
    'expect.c',
    'rig.c',
    'test_cli.c',
    'test_dice.c',
    'test_encoding.c',
    'test_files.c',
    'test_lines.c',
    'test_match_clocks.c',
    'test_match_forfeits.c',
    'test_match_messages.c',
    'test_match_properties.c',
    'test_match_resume.c',
    'test_number.c',
    'test_replay.c',
    'test_request.c',
    'test_text.c',
    'test_writer.c',
  ),
  dependencies: [criterion, match],
)
test('unit', test_unit, timeout: 300)

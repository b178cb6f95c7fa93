# What a C bot is linked with, after the client library.
bot_link_flags = '-ljansson -lm'
if get_option('b_sanitize') != 'none'
  bot_link_flags += ' -fsanitize=' + get_option('b_sanitize')
endif

entry_library = static_library(
  'entry',
  files(
    'archives.c',
    'bot_word.c',
    'candidate.c',
    'choice.c',
    'contents.c',
    'entry.c',
    'house.c',
    'languages/c_program.c',
    'languages/c_source.c',
    'languages/compiler.c',
    'languages/description.c',
    'languages/executable.c',
    'languages/java.c',
    'languages/java_kit.c',
    'languages/java_options.c',
    'languages/language.c',
    'languages/python.c',
    'languages/r.c',
    'library_rule.c',
    'parts.c',
    'rules_entry.c',
    'selection.c',
  ),
  c_args: [
    '-DBOT_LINK_FLAGS="@0@"'.format(bot_link_flags),
    '-DIS_SANITIZED=@0@'.format(get_option('b_sanitize') != 'none'),
  ],
  dependencies: [games, io],
)

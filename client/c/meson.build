install_subdir('starters', install_dir: data_dir / 'c')

# The referee compiles a starter for itself. This is for the compiler's warnings and the linter.
foreach game : ['cachex', 'chutes', 'goats', 'staff']
  static_library(
    game + '-starter',
    'starters' / game / 'bot.c',
    include_directories: '../lib/include',
  )
endforeach

subdir('match')

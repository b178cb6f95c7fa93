subdir('base')
subdir('games')

subdir('base')
subdir('games')
subdir('host')

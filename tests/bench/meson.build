executable('bench-floor', 'floor.c')
executable('bench-crowd', 'crowd.c', dependencies: hosting)
executable('bench-formats', 'entries.c', 'entries.c', 'formats.c', dependencies: referee_rooms)
executable('bench-ladder', 'entries.c', 'ladder.c', dependencies: referee_rooms)

executable('bench-floor', 'floor.c')
executable('bench-crowd', 'crowd.c', dependencies: hosting)

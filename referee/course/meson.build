rooms += static_library(
  'course',
  files(
    'class_list.c',
    'class_table.c',
    'date.c',
    'deadline.c',
    'download.c',
    'download_canvas.c',
    'download_contest.c',
    'download_gradescope.c',
    'download_moodle.c',
    'download_word.c',
    'gradebook.c',
    'partners.c',
    'upload.c',
  ),
  dependencies: [room_dependencies, yaml],
)

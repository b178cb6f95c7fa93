rooms += static_library(
  'course',
  files(
    'class_list.c',
  ),
  dependencies: room_dependencies,
)

rooms += static_library(
  'rules',
  files(
    'dialogue.c',
    'process.c',
    'source.c',
    'trial.c',
  ),
  dependencies: room_dependencies,
)

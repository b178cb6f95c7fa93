house_dependencies = [jansson, libm, sodium]
house_link_args = []
static_archives = []
foreach name : ['jansson', 'sodium']
  static_archives += cc.find_library(name, static: true, required: false)
endforeach
if (static_start.length() > 0 and get_option('b_sanitize') == 'none' and static_archives[0].found()
    and static_archives[1].found())
  house_dependencies = [static_archives, libm]
  house_link_args = [static_start, '-Wl,--gc-sections']
endif

executable(
  'player',
  files(
    '../../common/entry/house.c',
    '../player/house_player.c',
    'main.c',
  ),
  objects: [
    base_library.extract_all_objects(recursive: false),
    bots_library.extract_all_objects(recursive: false),
    client_library.extract_all_objects(recursive: false),
    games_library.extract_all_objects(recursive: false),
    protocol_library.extract_all_objects(recursive: false),
  ],
  include_directories: root,
  dependencies: house_dependencies,
  link_args: house_link_args,
  install: true,
  install_dir: helpers_dir,
)

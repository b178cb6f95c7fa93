subdir('lib')
subdir('c')
subdir('java')

bots_library = static_library(
  'bots',
  files(
    'bots/cachex/expert.c',
    'bots/cachex/expert_diamonds.c',
    'bots/cachex/expert_moves.c',
    'bots/cachex/expert_paths.c',
    'bots/cachex/expert_search.c',
    'bots/cachex/expert_survey.c',
    'bots/cachex/expert_table.c',
    'bots/cachex/greedy.c',
    'bots/cachex/greedy_stones.c',
    'bots/cachex/position.c',
    'bots/cachex/search.c',
    'bots/cachex/search_position.c',
    'bots/cachex/thief.c',
    'bots/chutes/blocker.c',
    'bots/chutes/cautious.c',
    'bots/chutes/expert.c',
    'bots/chutes/expert_search.c',
    'bots/chutes/expert_stakes.c',
    'bots/chutes/expert_table.c',
    'bots/chutes/greedy.c',
    'bots/chutes/outlook.c',
    'bots/chutes/sprinter.c',
    'bots/chutes/treasure.c',
    'bots/goats/expert.c',
    'bots/goats/expert_features.c',
    'bots/goats/expert_network.c',
    'bots/goats/expert_rolls.c',
    'bots/goats/expert_search.c',
    'bots/goats/expert_weights.c',
    'bots/goats/greedy.c',
    'bots/pace.c',
    'bots/registry.c',
  ),
  dependencies: [games, libm],
)
bots = declare_dependency(link_with: bots_library, dependencies: games)

executable(
  'train-goats',
  files('bots/goats/expert_self_play.c', 'bots/goats/expert_train.c'),
  dependencies: [bots, libm],
)

subdir('study')

player_program = executable(
  'player',
  files(
    'player/connect.c',
    'player/daemon_link.c',
    'player/house_player.c',
    'player/human.c',
    'player/main.c',
    'player/new.c',
    'player/remote_match.c',
    'player/session.c',
  ),
  dependencies: [bots, client, hosting, study],
  install: true,
)

subdir('house')

# Python leaves these in a checkout from which it has run, and meson takes no patterns.
python_caches = []
foreach folder : [
  '',
  'course/referee',
  'referee_adapter',
  'referee_adapter/intake',
  'referee_adapter/rules',
  'referee_adapter/running',
  'starters/cachex',
  'starters/chutes',
  'starters/goats',
  'starters/staff',
]
  python_caches += folder / '__pycache__'
endforeach

install_subdir('python', install_dir: data_dir, exclude_directories: python_caches)
install_subdir('r', install_dir: data_dir, exclude_files: '.lintr')

compile_adapter = find_program('../packaging/compile-adapter')
custom_target(
  output: 'adapter-bytecode',
  command: [compile_adapter, meson.current_source_dir() / 'python'],
  build_by_default: true,
  build_always_stale: true,
)
meson.add_install_script(compile_adapter, data_dir / 'python')

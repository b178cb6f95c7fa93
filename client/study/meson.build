study_library = static_library(
  'study',
  files(
    'chart.c',
    'chart_bars.c',
    'chart_lines.c',
    'command.c',
    'lineup.c',
    'local_game.c',
    'outputs.c',
    'report_csv.c',
    'report_html.c',
    'report_text.c',
    'rotation.c',
    'study.c',
    'svg.c',
    'sweep.c',
    'sweep_parse.c',
    'wording.c',
    'workers.c',
  ),
  dependencies: [bots, hosting, libm],
)
study = declare_dependency(link_with: study_library, dependencies: [bots, hosting, libm])

/* The commands of `referee`. Each gets the words after its own name, and gives the exit status. */
#pragma once

int command_play(int argc, char **argv);
int command_check(int argc, char **argv);
int command_tournament(int argc, char **argv);
int command_grade(int argc, char **argv);
int command_contest(int argc, char **argv);
int command_entries(int argc, char **argv);
int command_export(int argc, char **argv);
int command_merge(int argc, char **argv);
int command_rematch(int argc, char **argv);
int command_serve(int argc, char **argv);
int command_control(int argc, char **argv);
int command_passwords(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_report(int argc, char **argv);
int command_new_game(int argc, char **argv);
int command_check_game(int argc, char **argv);
int command_standings(int argc, char **argv);

/* The courses' own forms. */
int command_cachex(int argc, char **argv);
int command_goats(int argc, char **argv);
int command_chutes(int argc, char **argv);

/* The commands of `referee`. Each gets the words after its own name, and gives the exit status. */
#pragma once

int command_play(int argc, char **argv);
int command_serve(int argc, char **argv);
int command_replay(int argc, char **argv);

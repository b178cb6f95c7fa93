/* player BOT [--connect ...]: the command line of `player`'s main job. */
#pragma once

/* Gets the words after the program's name, and gives the exit status. */
int command_connect(int argc, char **argv);

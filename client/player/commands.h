/* The commands of `player`. Each gets the words after its name, and gives the exit status. */
#pragma once

int command_connect(int argc, char **argv); /* player BOT --connect ... */
int command_new(int argc, char **argv);

/* `player study`: house strategies played against each other in this process. */
#pragma once

/* Takes the words after "study", and returns the exit status. */
int command_study(int argc, char **argv);

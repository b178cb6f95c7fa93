/* player new: writes a starter bot. */
#pragma once

/* Gets the words after "new", and gives the exit status. */
int command_new(int argc, char **argv);

#include "client/player/commands.h"
#include "client/player/house_player.h"
#include "client/player/human.h"
#include "client/study/command.h"
#include "common/entry/entry.h"
#include "common/io/descriptors.h"

#include <string.h>

int main(int argc, char **argv)
{
    /* A house bot alone is a hosted bot, which a wrapper script may run. */
    if (argc == 2 && house_player_knows(argv[1]))
        return house_player_run(argv[1]);
    if (argc > 1 && strcmp(argv[1], PERSON_SEAT_FLAG) == 0)
        return human_run(argc > 2 && strcmp(argv[2], PERSON_NARRATE_FLAG) == 0);
    if (!descriptors_fill_standard())
        return 1;
    if (argc > 1 && strcmp(argv[1], "new") == 0)
        return command_new(argc - 2, argv + 2);
    if (argc > 1 && strcmp(argv[1], "study") == 0)
        return command_study(argc - 2, argv + 2);
    return command_connect(argc - 1, argv + 1);
}

/* `player` as the referee starts it for a house bot's seat: that part alone, so it starts quickly.
 */
#include "client/lib/include/referee/json.h"
#include "client/player/house_player.h"

#include <stdio.h>
#include <string.h>

static size_t choose_any(const json_t *start, const json_t *turn, void *context)
{
    (void)start;
    (void)context;
    return referee_random(json_array_size(json_object_get(turn, "legal")));
}

int main(int argc, char **argv)
{
    if (argc == 2)
        return house_player_run(argv[1]);
    if (argc == 3 && strcmp(argv[2], "--from-legal") == 0)
        return referee_run_json(choose_any, NULL);
    fputs("this player is started by referee; use the one on your PATH\n", stderr);
    return 2;
}

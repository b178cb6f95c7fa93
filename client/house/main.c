/* `player` as the referee starts it for a house bot's seat: that part alone, so it starts quickly.
 */
#include "client/player/house_player.h"
#include "client/player/legal_player.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc == 2)
        return house_player_run(argv[1]);
    if (argc == 3 && strcmp(argv[2], "--from-legal") == 0)
        return legal_player_run();
    fputs("this player is started by referee; use the one on your PATH\n", stderr);
    return 2;
}

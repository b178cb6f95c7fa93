#include "referee/cli/terminal/keys.h"

#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

int keys_read(void)
{
    struct termios usual;
    bool is_terminal = tcgetattr(STDIN_FILENO, &usual) == 0;
    if (is_terminal) {
        struct termios instant = usual;
        instant.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        instant.c_cc[VMIN] = 1;
        tcsetattr(STDIN_FILENO, TCSANOW, &instant);
    }
    fflush(stdout);

    /* A read alone would be restarted after Ctrl-C. */
    unsigned char key;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    bool has_key = poll(&input, 1, -1) == 1 && read(STDIN_FILENO, &key, 1) == 1;
    if (is_terminal)
        tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    return has_key && !(is_terminal && key == usual.c_cc[VEOF]) ? key : KEYS_ENDED;
}

/* The exit statuses of referee-unpack. */
#pragma once

enum unpack_status {
    UNPACK_DONE,
    UNPACK_FAILED, /* we or the machine did */
    UNPACK_REFUSED,
    UNPACK_UNKNOWN_FORMAT,
};

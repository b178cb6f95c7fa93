/* What is asked of each version of Landlock: by the launcher, and by the host to try it. */
#pragma once

#include <linux/landlock.h>
#include <stdint.h>

/* Rights and fields that are newer than Ubuntu 22.04's headers. */
#define ACCESS_FS_REFER (UINT64_C(1) << 13)
#define ACCESS_FS_TRUNCATE (UINT64_C(1) << 14)
#define ACCESS_FS_IOCTL_DEV (UINT64_C(1) << 15)
#define ACCESS_NET_ALL UINT64_C(3)
#define SCOPE_SOCKETS_AND_SIGNALS UINT64_C(3)

struct ruleset_attributes {
    uint64_t handled_access_fs;
    uint64_t handled_access_net;
    uint64_t scoped;
};

static inline struct ruleset_attributes landlock_attributes(int abi)
{
    struct ruleset_attributes attributes = {.handled_access_fs = ACCESS_FS_REFER - 1};
    if (abi >= 2)
        attributes.handled_access_fs |= ACCESS_FS_REFER;
    if (abi >= 3)
        attributes.handled_access_fs |= ACCESS_FS_TRUNCATE;
    if (abi >= 4)
        attributes.handled_access_net = ACCESS_NET_ALL;
    if (abi >= 5)
        attributes.handled_access_fs |= ACCESS_FS_IOCTL_DEV;
    if (abi >= 6)
        attributes.scoped = SCOPE_SOCKETS_AND_SIGNALS;
    return attributes;
}

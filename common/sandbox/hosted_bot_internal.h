/* What a hosted bot holds. Only for hosted_bot.c and hosted_bot_account.c. */
#pragma once

#include "common/sandbox/adapter_news.h"
#include "common/sandbox/bot_process.h"
#include "common/sandbox/hosted_bot.h"

enum stage {
    STAGE_LAUNCHING,
    STAGE_LOADING,
    STAGE_PLAYING,
    STAGE_DONE, /* nothing more is judged */
};

struct hosted_bot {
    struct hosted_bot_request request;
    struct bot_process process;
    uv_timer_t timer;
    uv_work_t tidying;
    char *scratch;
    enum stage stage;
    struct buffer held_back;
    struct bot_log log;
    struct library_notes libraries;
    struct usage usage;
    int64_t started_at_ns;
    int64_t loading_ns;
    unsigned polls_to_live; /* 0 for no limit */
    uint64_t polls;
    int64_t oom_kills_before;
    uint32_t short_limits; /* as the launcher reported them */
    unsigned lines_sent;
    unsigned lines_since_asked;
    bool is_throttled;
    bool is_released;
    bool is_process_closed;
};

#pragma once

/* Indexes of the mountains, by their numbers. */
enum {
    FIVE,
    SIX,
    SEVEN,
    EIGHT,
    NINE,
    TEN,
};

/* One word, read as an address, as a house bot's name, and as a browser's Host and Origin. */
#include "common/entry/house.h"
#include "common/io/address.h"
#include "referee/web/origin.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

#define OWN_NAME "lab"

static void read_as_address(const char *word)
{
    struct address address;
    struct error err;
    if (!address_parse(word, &address, &err)) {
        require_refusal(&err);
        return;
    }
    REQUIRE(address.host[0] != '\0' && address.port <= UINT16_MAX);
    const char *form = strchr(address.host, ':') ? "[%s]:%u" : "%s:%u";
    char *written = alloc_printf(form, address.host, address.port);
    struct address again;
    REQUIRE(address_parse(written, &again, &err));
    REQUIRE(strcmp(again.host, address.host) == 0 && again.port == address.port);
    free(written);
}

static void read_as_house_bot(const struct game *game, const char *word)
{
    struct house_choice choice;
    struct error err;
    if (!house_parse(game, word, &choice, &err)) {
        require_refusal(&err);
        return;
    }
    REQUIRE(strstr(word, choice.bot->name));
    const struct house_option *options = choice.bot->options;
    for (size_t i = 0; options && options[i].name; i++) {
        int64_t value = choice.options[i];
        REQUIRE(value == HOUSE_OPTION_UNSET ||
                (value >= options[i].least && value <= options[i].most));
    }
}

/* Any other name could be one that a stranger has pointed at this machine. */
static bool can_be_ours(const char *host)
{
    size_t length = strlen(OWN_NAME);
    bool is_named = strncasecmp(host, OWN_NAME, length) == 0 && strchr(":", host[length]);
    return is_named || host[0] == '[' || host[strspn(host, "0123456789.:")] == '\0';
}

static void read_as_headers(const char *word)
{
    struct own_names names = {0};
    string_list_add(&names.list, OWN_NAME);
    REQUIRE(!origin_host_is_ours(&names, word) || can_be_ours(word));
    own_names_free(&names);

    bool is_own_page = strcasecmp(word, "http://" OWN_NAME ":8080") == 0 ||
                       strcasecmp(word, "https://" OWN_NAME ":8080") == 0;
    REQUIRE(!origin_is_same(word, OWN_NAME ":8080") || is_own_page);
}

void fuzz_word(struct span input)
{
    const struct game *game = take_game(&input);
    char *word = text_of(input);
    read_as_address(word);
    read_as_house_bot(game, word);
    read_as_headers(word);
    free(word);
}

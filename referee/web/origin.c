#include "referee/web/origin.h"

#include "common/base/text.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool public_url_parse(const char *text, void *field, struct error *err)
{
    struct public_url *url = field;
    regex_t form;
    regmatch_t parts[5];
    bool fits = regcomp(&form,
                        "^(https?://)([a-z0-9._-]+|\\[[a-f0-9:]+])(:[0-9]{1,5})?"
                        "((/[a-z0-9._~-]+)*)/?$",
                        REG_EXTENDED | REG_ICASE) == 0 &&
                strlen(text) < sizeof url->path &&
                regexec(&form, text, COUNT_OF(parts), parts, 0) == 0;
    regfree(&form);
    if (!fits)
        return error_set(err, ERROR_INPUT,
                         "give an address such as https://example.org/games/, not \"%.100s\"",
                         text);
    const char *usual_port = tolower(text[4]) == 's' ? ":443" : ":80";
    int host_end = parts[2].rm_eo;
    int path_start = parts[4].rm_so;
    bool is_usual = path_start - host_end == (int)strlen(usual_port) &&
                    text_starts_with(text + host_end, usual_port);
    snprintf(url->origin, sizeof url->origin, "%.*s", is_usual ? host_end : path_start, text);
    for (char *letter = url->origin; *letter; letter++)
        *letter = (char)tolower(*letter);
    snprintf(url->host, sizeof url->host, "%.*s", host_end - parts[2].rm_so, text + parts[2].rm_so);
    snprintf(url->path, sizeof url->path, "%.*s/", parts[4].rm_eo - path_start, text + path_start);
    return true;
}

void own_names_find(struct own_names *names, const char *chosen)
{
    string_list_add(&names->list, "localhost");
    string_list_add(&names->list, chosen);
    char own[256] = "";
    if (gethostname(own, sizeof own - 1) != 0 || !own[0])
        return;
    string_list_add(&names->list, own);
    own[strcspn(own, ".")] = '\0';
    string_list_add(&names->list, own);
    string_list_adopt(&names->list, alloc_printf("%s.local", own));
}

void own_names_free(struct own_names *names)
{
    string_list_free(&names->list);
}

static bool is_port_or_nothing(const char *rest)
{
    return !*rest || (*rest == ':' && rest[1 + strspn(rest + 1, "0123456789")] == '\0');
}

bool origin_host_is_ours(const struct own_names *names, const char *host)
{
    if (!host)
        return false;
    bool is_bracketed = host[0] == '[' && strchr(host, ']');
    const char *start = host + is_bracketed;
    size_t length = strcspn(start, is_bracketed ? "]" : ":");
    char *name = alloc_text_part(start, length);
    struct in6_addr address;
    bool is_ours = inet_pton(is_bracketed ? AF_INET6 : AF_INET, name, &address) == 1;
    for (size_t i = 0; i < names->list.count; i++)
        is_ours = is_ours || strcasecmp(name, names->list.items[i]) == 0;
    free(name);
    return is_ours && is_port_or_nothing(start + length + is_bracketed);
}

bool origin_is_same(const char *origin, const char *host)
{
    if (!origin)
        return true;
    return (text_starts_with(origin, "http://") || text_starts_with(origin, "https://")) &&
           strcasecmp(strstr(origin, "//") + 2, host) == 0;
}

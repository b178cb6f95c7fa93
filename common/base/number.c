#include "common/base/number.h"

#include "common/base/text.h"

#include <ctype.h>

static const int64_t LARGEST = INT64_MAX / 10 - 9;

static bool skip_sign(const char **text)
{
    static const char *const minus_signs[] = {"-", "\u2212", "\u2013"};
    for (size_t i = 0; i < COUNT_OF(minus_signs); i++) {
        if (text_starts_with(*text, minus_signs[i])) {
            *text += strlen(minus_signs[i]);
            return true;
        }
    }
    if (**text == '+')
        (*text)++;
    return false;
}

static bool push_digit(int64_t *value, char digit)
{
    if (*value > LARGEST)
        return false;
    *value = *value * 10 + (digit - '0');
    return true;
}

enum number_status number_parse(const char *text, unsigned decimals, int64_t *scaled)
{
    static const char digits[] = "0123456789";
    bool negative = skip_sign(&text);
    size_t whole_length = strspn(text, digits);
    const char *fraction = text + whole_length;
    if (*fraction == '.' || *fraction == ',')
        fraction++;
    size_t fraction_length = strspn(fraction, digits);
    if (whole_length + fraction_length == 0 || fraction[fraction_length] != '\0')
        return NUMBER_INVALID;
    /* As a whole number, "1,000" is more likely a thousand than one. */
    if (decimals == 0 && text[whole_length] == ',' && fraction_length == 3)
        return NUMBER_INVALID;

    int64_t value = 0;
    bool fits = true;
    for (size_t i = 0; i < whole_length; i++)
        fits = fits && push_digit(&value, text[i]);
    for (unsigned i = 0; i < decimals; i++)
        fits = fits && push_digit(&value, isdigit((unsigned char)*fraction) ? *fraction++ : '0');
    if (!fits)
        return NUMBER_TOO_LARGE;

    *scaled = negative ? -value : value;
    return fraction[strspn(fraction, "0")] ? NUMBER_ROUNDED : NUMBER_OK;
}

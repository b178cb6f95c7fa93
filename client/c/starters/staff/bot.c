/*
 * A bot that plays any legal action. Make it better!
 * printf() is safe to use: it goes to the bot's log. Try json_dumpf(turn, stdout, JSON_INDENT(2)).
 */
#include <referee/json.h>

/* How good an action is. Both are JSON values: read them with jansson's functions. */
static double evaluate(const json_t *action, const json_t *state)
{
    (void)action;
    (void)state;
    return (double)referee_random(1000);
}

/* Called on our turn. Returns an index into "legal". `start` has our "seat" and the "settings". */
static size_t choose(const json_t *start, const json_t *turn, void *context)
{
    (void)start;
    (void)context;
    const json_t *legal = json_object_get(turn, "legal");
    size_t best = 0;
    double best_value = 0;
    for (size_t i = 0; i < json_array_size(legal); i++) {
        double value = evaluate(json_array_get(legal, i), json_object_get(turn, "state"));
        if (i == 0 || value > best_value) {
            best = i;
            best_value = value;
        }
    }
    return best;
}

int main(void)
{
    return referee_run_json(choose, NULL);
}

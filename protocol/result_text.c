#include "protocol/result_text.h"

#include "common/base/text.h"
#include "common/base/text_table.h"

static void append_safely(struct buffer *out, const char *text, enum text_layout layout)
{
    text_append_printable(out, text, strlen(text), layout);
}

static void name_winners(const struct result *result, struct buffer *out)
{
    struct buffer names = {0};
    unsigned winners = 0;
    for (unsigned seat = 0; seat < result->players; seat++) {
        if (result_is_winner(result, seat)) {
            text_list_add(&names, result->seats[seat].name);
            winners++;
        }
    }
    if (winners > 1 && winners == result->players) {
        buffer_append_text(out, "A draw");
    } else {
        append_safely(out, winners ? buffer_text(&names) : "Nobody", TEXT_ONE_LINE);
        buffer_append_text(out, winners > 1 ? " share first place" : " wins");
    }
    buffer_free(&names);
}

/* Best first, and without those of seats that forfeited. */
static void list_scores(const struct result *result, struct buffer *out)
{
    const char *separator = ", ";
    for (unsigned rank = 1; rank <= result->players; rank++) {
        for (unsigned index = 0; index < result->players; index++) {
            const struct seat_result *seat = &result->seats[index];
            if (seat->rank != rank || seat->verdict != VERDICT_OK)
                continue;
            buffer_append_text(out, separator);
            buffer_append_decimal(out, seat->score, GAME_SCORE_DECIMALS);
            separator = " to ";
        }
    }
}

static void explain_ending(const struct result *result, const struct game *game, struct buffer *out)
{
    for (unsigned ending = 1; game && game->ending_phrases && game->endings[ending]; ending++) {
        if (strcmp(game->endings[ending], result->reason) == 0) {
            buffer_append_text(out, game->ending_phrases[ending]);
            return;
        }
    }
    list_scores(result, out);
}

void result_summarise(const struct result *result, const struct game *game, struct buffer *out)
{
    if (result_is_void(result)) {
        buffer_append_text(out, "The match is void: ");
        const char *cause = result->detail ? result->detail : "no cause given";
        text_append_printable(out, cause, strcspn(cause, "\n"), TEXT_ONE_LINE);
        return;
    }
    name_winners(result, out);
    struct buffer forfeits = {0};
    unsigned standing = result->players;
    for (unsigned index = 0; index < result->players; index++) {
        const struct seat_result *seat = &result->seats[index];
        if (seat->verdict == VERDICT_OK)
            continue;
        buffer_printf(&forfeits, "; %s forfeited (%s)", seat->name, verdict_name(seat->verdict));
        standing--;
    }
    /* A seat can forfeit after its winning move, and then the ending did not decide. */
    if (standing > 1 || standing == result->players)
        explain_ending(result, game, out);
    append_safely(out, buffer_text(&forfeits), TEXT_ONE_LINE);
    buffer_free(&forfeits);
}

static void add_figure(struct text_table *table, int64_t raw, double shown, const char *unit)
{
    if (raw == UNMEASURED)
        text_table_add(table, TEXT_RIGHT, "-");
    else
        text_table_add(table, TEXT_RIGHT, "%.2f %s", shown, unit);
}

static void add_row(struct text_table *table, const struct seat_result *seat, enum colour colour)
{
    text_table_end_row(table);
    text_table_add(table, TEXT_RIGHT, "%u", seat->rank);
    text_table_add(table, TEXT_LEFT, "%s", seat->name);
    text_table_paint(table, colour);
    struct buffer score = {0};
    buffer_append_decimal(&score, seat->score, GAME_SCORE_DECIMALS);
    text_table_add(table, TEXT_RIGHT, "%s", buffer_text(&score));
    buffer_free(&score);
    add_figure(table, seat->usage.cpu_ms, budget_seconds(seat->usage.cpu_ms), "s");
    add_figure(table, seat->wall_ms, budget_seconds(seat->wall_ms), "s");
    add_figure(table, seat->usage.memory_kb, budget_megabytes(seat->usage.memory_kb), "MB");
    text_table_add(table, TEXT_LEFT, "%s", verdict_name(seat->verdict));
}

static void draw_table(const struct result *result, const struct text_style *style)
{
    static const char *const titles[] = {"rank", "name",   "score",  "CPU",
                                         "wall", "memory", "verdict"};
    struct text_table table = {0};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        bool is_of_words = i == 1 || i + 1 == COUNT_OF(titles);
        text_table_add(&table, is_of_words ? TEXT_LEFT : TEXT_RIGHT, "%s", titles[i]);
        text_table_paint(&table, COLOUR_FAINT);
    }
    for (unsigned rank = 1; rank <= result->players; rank++) {
        for (unsigned seat = 0; seat < result->players; seat++) {
            if (result->seats[seat].rank == rank)
                add_row(&table, &result->seats[seat], seat_colour(seat));
        }
    }
    text_table_write(&table, style);
}

void result_draw(const struct result *result, const struct game *game,
                 const struct text_style *style)
{
    struct buffer *out = style->out;
    for (unsigned index = 0; index < result->players; index++) {
        const struct seat_result *seat = &result->seats[index];
        if (!seat->detail)
            continue;
        append_safely(out, seat->name, TEXT_ONE_LINE);
        buffer_printf(out, " forfeited (%s), ", verdict_name(seat->verdict));
        append_safely(out, seat->detail, TEXT_MANY_LINES);
        buffer_append_text(out, "\n\n");
    }
    draw_table(result, style);
    buffer_append_char(out, '\n');
    style_paint(style, COLOUR_BOLD, "Result: ");
    result_summarise(result, game, out);
    buffer_append_char(out, '\n');
}

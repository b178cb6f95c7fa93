/* Lines from a bot or a client, into structs and back. */
#include "protocol/client_message.h"
#include "tests/support/expect.h"

static struct client_message message;
static struct error err;

static void forget(void)
{
    client_message_free(&message);
}

TestSuite(client_message, .fini = forget);

static bool parse_bytes(const char *bytes, size_t length)
{
    forget();
    if (client_message_parse((struct span){bytes, length}, &message, &err))
        return true;
    message = (struct client_message){0};
    return false;
}

static bool parse(const char *line)
{
    return parse_bytes(requoted(line), strlen(line));
}

Test(client_message, every_message_survives_reading_and_writing)
{
    static const char *const lines[] = {
        "{'type':'hello','protocol':1,'name':'åda','password':'p','session':'s'}\n",
        "{'type':'join','game':'goats','settings':{'players':3},'table':'t'}\n",
        "{'type':'join','against':['greedy'],'seat':1,'untimed':true}\n",
        "{'type':'join'}\n",
        "{'type':'ready'}\n",
        "{'type':'ready','legal':false}\n",
        "{'type':'action','action':0,'usage':{'cpu_ms':12,'memory_mb':1.25}}\n",
        "{'type':'action','match':'7','turn':2,'action':['STEAL']}\n",
        "{'type':'forfeit','verdict':'memory','detail':'too much'}\n",
        "{'type':'ping'}\n",
        "{'type':'pong'}\n",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        struct buffer out = {0};
        cr_assert(parse(lines[i]), "%s", err.text);
        client_message_write(&message, &out);
        EXPECT_WRITTEN(&out, requoted(lines[i]));
    }
}

Test(client_message, unknown_fields_are_ignored_and_null_means_absent)
{
    cr_assert(parse("{'mood':[{}],'action':[],'turn':null,'usage':null,'type':'action'}"));
    cr_assert_eq(message.type, CLIENT_ACTION);
    cr_assert_eq(message.action.turn, CLIENT_ABSENT);
    cr_assert_eq(message.usage.cpu_ms, UNMEASURED);
}

Test(client_message, a_large_turn_is_not_truncated)
{
    cr_assert(parse("{'type':'action','action':0,'turn':4294967297}"));
    cr_assert_eq(message.action.turn, 4294967297);
}

Test(client_message, a_bad_line_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"hello", "it sent `hello`, but that is not valid JSON"},
        {"{'type':'ready'", "not valid JSON"},
        {"{'type':'ready'}{'type':'ready'}", "not valid JSON"},
        {"{'type':'ready','type':'ready'}", "duplicate"},
        {"{'type':'action','action':NaN}", "not valid JSON"},
        {"{'type':'hello','name':'\xFF'}", "UTF-8"},
        {"{'type':'hello','name':'a\\u0000b'}", "not valid JSON"},
        {"['ready']", "a JSON object"},
        {"{'type':7}", "a string \"type\""},
        {"{'type':'READY'}", "no message of that type"},
        {"{'type':'ready','legal':0}", "true or false"},
        {"{'type':'action','move':0}", "a field called \"action\""},
        {"{'type':'action','action':0,'turn':'1'}", "whole number"},
        {"{'type':'action','action':0,'turn':-1}", "whole number"},
        {"{'type':'action','action':0,'turn':1.5}", "whole number"},
        {"{'type':'action','action':0,'match':7}", "must be a string"},
        {"{'type':'action','action':0,'usage':7}", "must be an object"},
        {"{'type':'action','action':0,'usage':{'cpu_ms':-1}}", "a number from 0"},
        {"{'type':'action','action':0,'usage':{'memory_mb':1e300}}", "a number from 0"},
        {"{'type':'forfeit','verdict':'ok'}", "must be a forfeit's"},
        {"{'type':'forfeit','verdict':'bored'}", "must be a forfeit's"},
        {"{'type':'join','against':'greedy'}", "an array"},
        {"{'type':'join','against':[7]}", "an array"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_not(parse(cases[i][0]), "%s", cases[i][0]);
        cr_assert_eq(err.code, ERROR_INPUT);
        EXPECT_MENTION(err.text, cases[i][1]);
    }
}

Test(client_message, a_nul_after_a_number_is_refused)
{
    static const char line[] = "{\"type\":\"action\",\"action\":0\0}";
    cr_assert_not(parse_bytes(line, sizeof line - 1));
    EXPECT_MENTION(err.text, "NUL");
}

Test(client_message, deep_nesting_is_refused_and_quoted_briefly)
{
    struct buffer line = {0};
    buffer_repeat(&line, '[', CLIENT_MESSAGE_MAX_BYTES);
    cr_assert_not(parse_bytes(line.bytes, line.length));
    EXPECT_MENTION(err.text, "nested too deeply");
    cr_assert_lt(strlen(err.text), 200);
    buffer_free(&line);
}

Test(client_message, a_quoted_line_cannot_drive_a_terminal)
{
    cr_assert_not(parse("\033[2J"));
    cr_assert_null(strchr(err.text, '\033'));
}

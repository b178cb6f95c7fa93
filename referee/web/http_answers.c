/* Each kind of answer, with the headers that all of them carry. */
#include "referee/web/http_call.h"

#include "common/base/text.h"
#include "common/base/writer.h"

#include <ctype.h>

enum {
    /* While so much waits for slow readers, only small answers are given. */
    MOST_UNSENT_BYTES = 256 << 20,
    SMALL_ANSWER_BYTES = 64 * 1024,
    STREAM_BLOCK_BYTES = 16 * 1024,
};

static const char *const common_headers[][2] = {
    {"X-Content-Type-Options", "nosniff"},
    {"Cache-Control", "no-store"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Accel-Buffering", "no"}, /* or nginx would hold events back */
    {"Referrer-Policy", "no-referrer"},
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
};

static void respond(struct http_call *call, enum http_status status, const char *type,
                    struct MHD_Response *response)
{
    call->is_answered = true;
    call->status = status;
    call->response = response;
    if (response) {
        MHD_add_response_header(response, "Content-Type", type);
        for (size_t i = 0; i < COUNT_OF(common_headers); i++)
            MHD_add_response_header(response, common_headers[i][0], common_headers[i][1]);
        if (call->cookie)
            MHD_add_response_header(response, "Set-Cookie", call->cookie);
    }
    http_wake(call);
}

static void respond_with_bytes(struct http_call *call, enum http_status status, const char *type,
                               struct buffer *bytes)
{
    call->unsent_bytes = bytes->length;
    call->http->unsent_bytes += bytes->length;
    respond(call, status, type,
            MHD_create_response_from_buffer(call->unsent_bytes, buffer_take(bytes),
                                            MHD_RESPMEM_MUST_FREE));
}

void http_answer_with(struct http_call *call, enum http_status status, struct buffer *json)
{
    respond_with_bytes(call, status, JSON_TYPE, json);
}

void http_refuse(struct http_call *call, enum http_status status, const char *reason)
{
    struct buffer json = {0};
    writer_begin_object(&json);
    writer_string_field(&json, "error", reason);
    writer_end_object(&json);
    http_answer_with(call, status, &json);
    /* A browser would ask for the password in a box of its own, and never forget it. */
    const char *agent = http_header(call, "User-Agent");
    if (call->response && status == HTTP_UNAUTHORIZED &&
        !(agent && text_starts_with(agent, "Mozilla")))
        MHD_add_response_header(call->response, "WWW-Authenticate", "Basic realm=\"referee\"");
}

static bool answer_if_room(struct http_call *call, const char *type, struct buffer *bytes)
{
    if (bytes->length <= SMALL_ANSWER_BYTES || call->http->unsent_bytes < MOST_UNSENT_BYTES) {
        respond_with_bytes(call, HTTP_OK, type, bytes);
        return true;
    }
    buffer_free(bytes);
    http_refuse(call, HTTP_UNAVAILABLE, "too much is being sent to others; ask again in a moment");
    return false;
}

void http_answer(struct http_call *call, struct buffer *json)
{
    answer_if_room(call, JSON_TYPE, json);
}

static void name_download(struct MHD_Response *response, const char *name)
{
    AUTO(buffer) value = {0};
    buffer_append_text(&value, "attachment; filename=\"");
    for (; *name; name++)
        buffer_append_char(&value,
                           isalnum((unsigned char)*name) || strchr(".-", *name) ? *name : '_');
    buffer_append_char(&value, '"');
    if (response)
        MHD_add_response_header(response, "Content-Disposition", buffer_text(&value));
}

void http_answer_download(struct http_call *call, struct buffer *bytes, const char *name)
{
    if (answer_if_room(call, "application/octet-stream", bytes))
        name_download(call->response, name);
}

void http_answer_file(struct http_call *call, struct span bytes, const char *type,
                      const char *download)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(bytes.length, (void *)bytes.bytes, MHD_RESPMEM_PERSISTENT);
    if (download)
        name_download(response, download);
    respond(call, HTTP_OK, type, response);
}

static ssize_t read_stream(void *context, uint64_t position, char *bytes, size_t room)
{
    (void)position;
    struct http_call *call = context;
    ssize_t length = call->stream->read(call->stream, bytes, room);
    if (length == 0)
        http_put_to_sleep(call);
    return length < 0 ? MHD_CONTENT_READER_END_OF_STREAM : length;
}

void http_answer_events(struct http_call *call, struct http_stream *stream)
{
    call->stream = stream;
    respond(call, HTTP_OK, "text/event-stream",
            MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES, read_stream,
                                              call, NULL));
}

static void append_escaped(struct buffer *url, const char *text)
{
    for (; text && *text; text++) {
        bool is_plain = isalnum((unsigned char)*text) || strchr("/-._~", *text);
        buffer_printf(url, is_plain ? "%c" : "%%%02X", (unsigned char)*text);
    }
}

static enum MHD_Result append_argument(void *url, enum MHD_ValueKind kind, const char *name,
                                       const char *value)
{
    (void)kind;
    buffer_append_char(url, strchr(buffer_text(url), '?') ? '&' : '?');
    append_escaped(url, name);
    buffer_append_char(url, '=');
    append_escaped(url, value);
    return MHD_YES;
}

void http_redirect_to_https(struct http_call *call, const char *path)
{
    AUTO(buffer) url = {0};
    buffer_printf(&url, "https://%s/", http_header(call, "Host"));
    append_escaped(&url, path + (*path == '/'));
    MHD_get_connection_values(call->connection, MHD_GET_ARGUMENT_KIND, append_argument, &url);
    http_refuse(call, HTTP_REDIRECT, "this referee encrypts; use https:// in place of http://");
    if (call->response)
        MHD_add_response_header(call->response, "Location", buffer_text(&url));
}

#include "common/base/error.h"

#include "common/base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void set_text(struct error *err, const char *format, va_list arguments)
{
    /* A copy, because an argument may be the old text. Its extra byte shows a cut character. */
    char text[sizeof err->text + 1];
    vsnprintf(text, sizeof text, format, arguments);
    text_copy(err->text, sizeof err->text, text);
}

bool error_set(struct error *err, enum error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_text(err, format, arguments);
    va_end(arguments);
    err->code = code;
    err->attached_length = 0;
    return false;
}

static bool is_machines_fault(int number)
{
    return number == EMFILE || number == ENFILE || number == ENOMEM || number == ENOSPC ||
           number == EDQUOT || number == EIO;
}

bool error_from_errno(struct error *err, enum error_code code, const char *format, ...)
{
    const char *cause = strerror(errno);
    if (is_machines_fault(errno))
        code = ERROR_SYSTEM;
    va_list arguments;
    va_start(arguments, format);
    set_text(err, format, arguments);
    va_end(arguments);
    return error_set(err, code, "%s: %s", err->text, cause);
}

bool error_prefix(struct error *err, const char *format, ...)
{
    struct error context;
    va_list arguments;
    va_start(arguments, format);
    set_text(&context, format, arguments);
    va_end(arguments);
    struct error cause = *err;
    int sentence_length = (int)(strlen(cause.text) - cause.attached_length);
    error_set(err, cause.code, "%s: %.*s", context.text, sentence_length, cause.text);
    if (cause.attached_length > 0)
        error_attach(err, cause.text + sentence_length + 1);
    return false;
}

void error_attach(struct error *err, const char *lines)
{
    size_t sentence_length = strlen(err->text);
    if (sentence_length + 1 == sizeof err->text)
        return;
    err->text[sentence_length] = '\n';
    text_copy(err->text + sentence_length + 1, sizeof err->text - sentence_length - 1, lines);
    err->attached_length = strlen(err->text) - sentence_length;
}

void error_attach_rest(struct error *err)
{
    err->attached_length = strlen(err->text) - strcspn(err->text, "\n");
}

static void print_line(const char *label, const char *text, size_t attached_length)
{
    AUTO(buffer) line = {0};
    buffer_printf(&line, "%s: %s", program_invocation_short_name, label);
    size_t sentence_length = strlen(text) - attached_length;
    text_append_printable(&line, text, sentence_length, TEXT_ONE_LINE);
    text_append_printable(&line, text + sentence_length, attached_length, TEXT_MANY_LINES);
    fprintf(stderr, "%s\n", buffer_text(&line));
}

int error_report(const struct error *err)
{
    print_line("", err->text, err->attached_length);
    return err->code == ERROR_INPUT ? 2 : 1;
}

void error_warn_of(const struct error *err)
{
    print_line("warning: ", err->text, err->attached_length);
}

void error_warn(const char *format, ...)
{
    struct error warning;
    va_list arguments;
    va_start(arguments, format);
    set_text(&warning, format, arguments);
    va_end(arguments);
    print_line("warning: ", warning.text, 0);
}

#include "common/io/tls.h"

#include "common/base/text.h"

#include <errno.h>
#include <gnutls/abstract.h>
#include <sodium.h>

#define FINGERPRINT_PREFIX "sha256//"

enum {
    RECORD_BYTES = 16 * 1024,
};

struct tls {
    struct line_filter filter;
    struct line_stream *stream;
    gnutls_session_t session;
    const struct tls_trust *trust; /* these two are NULL in a server */
    struct error *failure;
    struct span input;
    struct buffer held_back;
    bool is_established;
};

bool tls_fingerprint(const gnutls_datum_t *certificate, char text[static TLS_FINGERPRINT_SIZE])
{
    gnutls_pubkey_t key;
    gnutls_datum_t encoded;
    if (gnutls_pubkey_init(&key) < 0)
        return false;
    bool has_key = gnutls_pubkey_import_x509_raw(key, certificate, GNUTLS_X509_FMT_DER, 0) >= 0 &&
                   gnutls_pubkey_export2(key, GNUTLS_X509_FMT_DER, &encoded) >= 0;
    gnutls_pubkey_deinit(key);
    if (!has_key)
        return false;
    unsigned char hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, encoded.data, encoded.size);
    gnutls_free(encoded.data);
    sodium_bin2base64(stpcpy(text, FINGERPRINT_PREFIX),
                      TLS_FINGERPRINT_SIZE - strlen(FINGERPRINT_PREFIX), hash, sizeof hash,
                      sodium_base64_VARIANT_ORIGINAL);
    return true;
}

bool tls_parse_fingerprint(const char *text, void *field, struct error *err)
{
    *(const char **)field = text;
    return (text_starts_with(text, FINGERPRINT_PREFIX) &&
            strlen(text) == TLS_FINGERPRINT_SIZE - 1) ||
           error_set(err, ERROR_INPUT,
                     "give " FINGERPRINT_PREFIX " and 44 characters, as the referee prints them");
}

static ssize_t pull(void *context, void *bytes, size_t room)
{
    struct tls *tls = context;
    size_t count = tls->input.length < room ? tls->input.length : room;
    if (count == 0) {
        gnutls_transport_set_errno(tls->session, EAGAIN);
        return -1;
    }
    memcpy(bytes, tls->input.bytes, count);
    tls->input = (struct span){tls->input.bytes + count, tls->input.length - count};
    return (ssize_t)count;
}

static int has_input(void *context, unsigned wait_ms)
{
    (void)wait_ms;
    return ((struct tls *)context)->input.length > 0;
}

static ssize_t push(void *context, const void *bytes, size_t length)
{
    line_stream_write(((struct tls *)context)->stream, (struct span){bytes, length});
    return (ssize_t)length;
}

static void encrypt_bytes(struct line_filter *filter, struct span bytes)
{
    struct tls *tls = CONTAINER_OF(filter, struct tls, filter);
    if (!tls->is_established) {
        buffer_append(&tls->held_back, bytes.bytes, bytes.length);
        return;
    }
    for (size_t done = 0; done < bytes.length;) {
        ssize_t count = gnutls_record_send(tls->session, bytes.bytes + done, bytes.length - done);
        if (count < 0) {
            line_stream_close(tls->stream);
            return;
        }
        done += (size_t)count;
    }
}

static int check_certificate(gnutls_session_t session)
{
    struct tls *tls = gnutls_transport_get_ptr(session);
    if (tls->trust->fingerprint) {
        const gnutls_datum_t *chain = gnutls_certificate_get_peers(session, &(unsigned){0});
        char found[TLS_FINGERPRINT_SIZE];
        if (chain && tls_fingerprint(chain, found) && strcmp(found, tls->trust->fingerprint) == 0)
            return 0;
        error_set(tls->failure, ERROR_INPUT,
                  "what answers there has another fingerprint, so nothing was sent to it; ask the "
                  "host for the right --connect and --fingerprint");
        return GNUTLS_E_CERTIFICATE_ERROR;
    }
    unsigned faults;
    if (gnutls_certificate_verify_peers3(session, tls->trust->host, &faults) == 0 && faults == 0)
        return 0;
    error_set(tls->failure, ERROR_INPUT,
              "this system does not trust the certificate of %s, so nothing was sent to it; add "
              "the --fingerprint that the referee prints",
              tls->trust->host);
    return GNUTLS_E_CERTIFICATE_ERROR;
}

static ssize_t shake_hands(struct tls *tls)
{
    int status = gnutls_handshake(tls->session);
    if (status == 0) {
        tls->is_established = true;
        encrypt_bytes(&tls->filter, (struct span){tls->held_back.bytes, tls->held_back.length});
        buffer_free(&tls->held_back);
        return GNUTLS_E_AGAIN;
    }
    if (status != GNUTLS_E_AGAIN && tls->failure && tls->failure->code == ERROR_NONE)
        error_set(tls->failure, ERROR_SYSTEM,
                  "what answers there is full, or does not encrypt, so nothing was sent to it; "
                  "leave out the password if it needs none, or add --no-tls to send it in the "
                  "clear");
    return status;
}

static void decrypt_bytes(struct line_filter *filter, struct span input)
{
    struct tls *tls = CONTAINER_OF(filter, struct tls, filter);
    char bytes[RECORD_BYTES];
    tls->input = input;
    while (!tls->stream->is_finishing) {
        ssize_t count = tls->is_established ? gnutls_record_recv(tls->session, bytes, sizeof bytes)
                                            : shake_hands(tls);
        if (count > 0)
            line_stream_deliver(tls->stream, (struct span){bytes, (size_t)count});
        else if (count != GNUTLS_E_AGAIN)
            line_stream_close(tls->stream);
        if (tls->input.length == 0)
            return;
    }
}

static void say_goodbye(struct line_filter *filter)
{
    struct tls *tls = CONTAINER_OF(filter, struct tls, filter);
    if (tls->is_established)
        gnutls_bye(tls->session, GNUTLS_SHUT_WR);
}

static void free_tls(struct line_filter *filter)
{
    struct tls *tls = CONTAINER_OF(filter, struct tls, filter);
    gnutls_deinit(tls->session);
    buffer_free(&tls->held_back);
    free(tls);
}

/* NULL, with the stream closed, on failure. */
static struct tls *attach(struct line_stream *stream, unsigned side,
                          gnutls_certificate_credentials_t credentials)
{
    gnutls_session_t session;
    if (!credentials || gnutls_init(&session, side | GNUTLS_NONBLOCK | GNUTLS_NO_TICKETS) < 0) {
        line_stream_close(stream);
        return NULL;
    }
    struct tls *tls = alloc_zeroed(1, sizeof *tls);
    tls->filter = (struct line_filter){decrypt_bytes, encrypt_bytes, say_goodbye, free_tls};
    tls->stream = stream;
    tls->session = session;
    stream->filter = &tls->filter;
    gnutls_priority_set_direct(session, TLS_PRIORITIES, NULL);
    gnutls_credentials_set(session, GNUTLS_CRD_CERTIFICATE, credentials);
    gnutls_handshake_set_timeout(session, 0); /* the stream's owner keeps the time */
    gnutls_transport_set_ptr(session, tls);
    gnutls_transport_set_pull_function(session, pull);
    gnutls_transport_set_pull_timeout_function(session, has_input);
    gnutls_transport_set_push_function(session, push);
    return tls;
}

void tls_accept(struct line_stream *stream, gnutls_certificate_credentials_t credentials)
{
    attach(stream, GNUTLS_SERVER, credentials);
}

void tls_connect(struct line_stream *stream, struct tls_trust *trust, struct error *failure)
{
    if (!trust->credentials && gnutls_certificate_allocate_credentials(&trust->credentials) == 0 &&
        !trust->fingerprint)
        gnutls_certificate_set_x509_system_trust(trust->credentials);
    struct tls *tls = attach(stream, GNUTLS_CLIENT, trust->credentials);
    if (!tls)
        return;
    tls->trust = trust;
    tls->failure = failure;
    gnutls_session_set_verify_function(tls->session, check_certificate);
    decrypt_bytes(&tls->filter, (struct span){0});
}

void tls_trust_free(struct tls_trust *trust)
{
    if (trust->credentials)
        gnutls_certificate_free_credentials(trust->credentials);
    trust->credentials = NULL;
}

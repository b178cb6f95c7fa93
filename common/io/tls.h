/* TLS under a line stream, with GnuTLS. It never waits, and never touches the socket itself. */
#pragma once

#include "common/base/error.h"
#include "common/io/line_stream.h"

#include <gnutls/gnutls.h>

#define TLS_PRIORITIES "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"

enum {
    /* A client's hello begins with it, and no line of JSON or HTTP does. */
    TLS_FIRST_BYTE = 0x16,
    /* sha256// and the hash of the public key in base 64, as curl's --pinnedpubkey takes it. */
    TLS_FINGERPRINT_SIZE = 8 + 44 + 1,
};

/* Whom a client will talk to. It outlives its streams. */
struct tls_trust {
    const char *fingerprint; /* without one, the system's authorities must vouch for `host` */
    const char *host;
    gnutls_certificate_credentials_t credentials; /* made at the first use */
};

bool tls_fingerprint(const gnutls_datum_t *certificate, char text[static TLS_FINGERPRINT_SIZE]);
/* For cli_option.parse, and a const char *. */
bool tls_parse_fingerprint(const char *text, void *field, struct error *err);

/* What is sent to the stream is held back until the handshake has succeeded. */
void tls_accept(struct line_stream *stream, gnutls_certificate_credentials_t credentials);
/* If the handshake fails, `failure` gets the cause: ERROR_INPUT for a certificate that is wrong. */
void tls_connect(struct line_stream *stream, struct tls_trust *trust, struct error *failure);
void tls_trust_free(struct tls_trust *trust);

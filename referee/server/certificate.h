/* The certificate that a listener shows: the host's own, or one that we make once and keep. */
#pragma once

#include "common/io/tls.h"

struct certificate {
    char *chain_pem;
    char *key_pem;
    gnutls_certificate_credentials_t credentials;
    gnutls_x509_crt_t own; /* the first of the chain */
    /* The name for which the system's authorities vouch. If empty, clients need the fingerprint. */
    char trusted_name[256];
    char fingerprint[TLS_FINGERPRINT_SIZE];
    char browser_fingerprint[65]; /* of the whole certificate, in hexadecimal */
};

/* With no paths, the one that is kept. NULL on failure. */
struct certificate *certificate_load(const char *chain_path, const char *key_path,
                                     struct error *err);
bool certificate_has_name(const struct certificate *certificate, const char *host);
/* Accepts NULL. */
void certificate_free(struct certificate *certificate);

#include "referee/server/certificate.h"

#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/base/text.h"

#include <errno.h>
#include <gnutls/x509.h>
#include <sodium.h>
#include <time.h>
#include <unistd.h>

#define OWN_NAME "referee"

enum {
    MOST_PEM_BYTES = 1 << 20,
    DAY_SECONDS = 24 * 60 * 60,
};

/* It never expires, because it is known by its fingerprint, which has been handed out. */
static bool sign(gnutls_x509_crt_t own, gnutls_x509_privkey_t key)
{
    unsigned char serial[16] = {1};
    randombytes_buf(serial + 1, sizeof serial - 1);
    return gnutls_x509_crt_set_version(own, 3) == 0 &&
           gnutls_x509_crt_set_serial(own, serial, sizeof serial) == 0 &&
           gnutls_x509_crt_set_dn(own, "CN=" OWN_NAME, NULL) == 0 &&
           gnutls_x509_crt_set_activation_time(own, time(NULL) - DAY_SECONDS) == 0 &&
           gnutls_x509_crt_set_expiration_time(own, (time_t)-1) == 0 &&
           gnutls_x509_crt_set_key(own, key) == 0 &&
           gnutls_x509_crt_set_basic_constraints(own, 0, -1) == 0 &&
           gnutls_x509_crt_set_key_purpose_oid(own, GNUTLS_KP_TLS_WWW_SERVER, 0) == 0 &&
           gnutls_x509_crt_sign2(own, own, key, GNUTLS_DIG_SHA256, 0) == 0;
}

static bool write_new(int file)
{
    gnutls_x509_privkey_t key = NULL;
    gnutls_x509_crt_t own = NULL;
    gnutls_datum_t texts[2] = {0};
    unsigned curve = GNUTLS_CURVE_TO_BITS(GNUTLS_ECC_CURVE_SECP256R1);
    bool is_written = gnutls_x509_privkey_init(&key) == 0 && gnutls_x509_crt_init(&own) == 0 &&
                      gnutls_x509_privkey_generate(key, GNUTLS_PK_ECDSA, curve, 0) == 0 &&
                      sign(own, key) &&
                      gnutls_x509_crt_export2(own, GNUTLS_X509_FMT_PEM, &texts[0]) == 0 &&
                      gnutls_x509_privkey_export2(key, GNUTLS_X509_FMT_PEM, &texts[1]) == 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        is_written = is_written && file_write_all(file, (char *)texts[i].data, texts[i].size);
        gnutls_free(texts[i].data);
    }
    gnutls_x509_crt_deinit(own);
    gnutls_x509_privkey_deinit(key);
    return is_written && fsync(file) == 0;
}

/* The file appears whole, for its owner alone, and referees that start together get the same. */
static bool keep_new(const char *path, struct error *err)
{
    AUTO_FREE char *folder = path_parent(path);
    AUTO_FREE char *draft = alloc_printf("%s.XXXXXX", path);
    if (!folder_make(folder, err))
        return false;
    int file = mkstemp(draft);
    bool is_kept = file >= 0 && write_new(file) && (link(draft, path) == 0 || errno == EEXIST);
    if (!is_kept)
        error_from_errno(err, ERROR_SYSTEM, "cannot write %s", path);
    if (file >= 0) {
        close(file);
        unlink(draft);
    }
    return is_kept;
}

static void find_trusted_name(struct certificate *certificate, gnutls_x509_crt_t *chain,
                              unsigned length)
{
    gnutls_x509_trust_list_t authorities;
    if (gnutls_x509_trust_list_init(&authorities, 0) < 0)
        return;
    gnutls_x509_trust_list_add_system_trust(authorities, 0, 0);
    unsigned faults = 1;
    gnutls_x509_trust_list_verify_crt(authorities, chain, length, 0, &faults, NULL);
    gnutls_x509_trust_list_deinit(authorities, 1);
    for (unsigned i = 0; faults == 0 && !certificate->trusted_name[0]; i++) {
        char name[sizeof certificate->trusted_name];
        int kind =
            gnutls_x509_crt_get_subject_alt_name(chain[0], i, name, &(size_t){sizeof name}, NULL);
        if (kind < 0)
            return;
        if (kind == GNUTLS_SAN_DNSNAME && name[0] != '*')
            text_copy(certificate->trusted_name, sizeof name, name);
    }
}

/* GnuTLS's status. */
static int import(struct certificate *certificate, bool is_given)
{
    gnutls_datum_t chain_text = {(void *)certificate->chain_pem, strlen(certificate->chain_pem)};
    gnutls_datum_t key_text = {(void *)certificate->key_pem, strlen(certificate->key_pem)};
    gnutls_datum_t first;
    gnutls_x509_crt_t *chain;
    unsigned length;
    int status;
    if ((status = gnutls_certificate_allocate_credentials(&certificate->credentials)) < 0 ||
        (status = gnutls_certificate_set_x509_key_mem(certificate->credentials, &chain_text,
                                                      &key_text, GNUTLS_X509_FMT_PEM)) < 0 ||
        (status = gnutls_certificate_get_crt_raw(certificate->credentials, 0, 0, &first)) < 0 ||
        (status = gnutls_certificate_get_x509_crt(certificate->credentials, 0, &chain, &length)) <
            0)
        return status;
    if (is_given)
        find_trusted_name(certificate, chain, length);
    certificate->own = chain[0];
    for (unsigned i = 1; i < length; i++)
        gnutls_x509_crt_deinit(chain[i]);
    gnutls_free(chain);

    unsigned char hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, first.data, first.size);
    sodium_bin2hex(certificate->browser_fingerprint, sizeof certificate->browser_fingerprint, hash,
                   sizeof hash);
    return tls_fingerprint(&first, certificate->fingerprint) ? 0 : GNUTLS_E_CERTIFICATE_ERROR;
}

struct certificate *certificate_load(const char *chain_path, const char *key_path,
                                     struct error *err)
{
    AUTO_FREE char *kept = chain_path ? NULL : installation_key_path();
    if (!chain_path) {
        chain_path = key_path = kept;
        if (!path_exists(kept) && !keep_new(kept, err)) {
            error_prefix(err,
                         "no certificate can be kept; set $XDG_STATE_HOME, or give --tls-cert");
            return NULL;
        }
    }
    struct certificate *certificate = alloc_zeroed(1, sizeof *certificate);
    if ((certificate->chain_pem = file_read_text(chain_path, MOST_PEM_BYTES, err)) &&
        (certificate->key_pem = file_read_text(key_path, MOST_PEM_BYTES, err))) {
        int status = import(certificate, !kept);
        if (status == 0)
            return certificate;
        error_set(err, ERROR_INPUT,
                  "%s and %s must hold a certificate and its key, in PEM with no passphrase: %s",
                  chain_path, key_path, gnutls_strerror(status));
    }
    certificate_free(certificate);
    return NULL;
}

bool certificate_has_name(const struct certificate *certificate, const char *host)
{
    return gnutls_x509_crt_check_hostname(certificate->own, host) != 0;
}

void certificate_free(struct certificate *certificate)
{
    if (!certificate)
        return;
    if (certificate->credentials)
        gnutls_certificate_free_credentials(certificate->credentials);
    gnutls_x509_crt_deinit(certificate->own);
    free(certificate->chain_pem);
    free(certificate->key_pem);
    free(certificate);
}

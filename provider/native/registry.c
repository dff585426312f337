#include "provider/native/registry.h"

#include <strings.h>

#include <openssl/objects.h>

#include "provider/core/report.h"

#define OBJECT_NAME_SIZE (CURVE_NAME_SIZE + sizeof "-with-SHA256")

/* Objects belong to the process, and OpenSSL does not make "look, then add" atomic. */
static pthread_mutex_t objects_lock = PTHREAD_MUTEX_INITIALIZER;

struct domain registry_describe(struct provider *provider, const struct key_type *type)
{
    return (struct domain){
        .provider = provider,
        .name = type->curve.name,
        .oid = type->oid,
        .curve = &type->curve,
        .type = type,
        .code_points = {[TLS_GROUP] = type->tls_group, [TLS_SIGALG] = type->tls_sigalg},
    };
}

struct domain *registry_find(struct provider *provider, const char *name)
{
    for (size_t i = 0; i < provider->type_count; i++)
        if (strcasecmp(name, provider->types[i].name) == 0)
            return &provider->types[i];
    return NULL;
}

/* The key type's object, or for a `digest` from 0 on, that of a signature. */
struct object {
    char oid[SIGNATURE_OID_SIZE], name[OBJECT_NAME_SIZE];
};

enum { KEY_OBJECT = -1 };

static struct object object_of(const struct domain *domain, int digest)
{
    struct object object;

    if (digest == KEY_OBJECT) {
        snprintf(object.oid, sizeof object.oid, "%s", domain->oid);
        snprintf(object.name, sizeof object.name, "%s", domain->name);
    } else {
        domain_signature_oid(domain, object.oid, (size_t)digest);
        snprintf(object.name, sizeof object.name, "%s-with-%s", domain->name,
                 signature_digests[digest]);
    }
    return object;
}

static bool create_objects(const struct domain *domain)
{
    const struct provider *provider = domain->provider;
    OSSL_FUNC_core_obj_create_fn *create =
        LOOK_UP(provider->core, CORE_OBJ_CREATE, core_obj_create);
    OSSL_FUNC_core_obj_add_sigid_fn *add_sigid =
        LOOK_UP(provider->core, CORE_OBJ_ADD_SIGID, core_obj_add_sigid);

    for (int i = KEY_OBJECT; i < (domain->type->digest ? SIGNATURE_DIGESTS : 0); i++) {
        struct object object = object_of(domain, i);

        if (!create(provider->handle, object.oid, object.name, object.name) ||
            (i != KEY_OBJECT &&
             !add_sigid(provider->handle, object.name, signature_digests[i], domain->name)))
            return false;
    }
    return true;
}

static bool add_locked(const struct domain *domain)
{
    struct provider *provider = domain->provider;

    if (!create_objects(domain))
        return false;
    provider->types[provider->type_count++] = *domain;
    return true;
}

bool registry_add(const struct domain *domain)
{
    pthread_mutex_lock(&objects_lock);
    bool added = add_locked(domain);
    pthread_mutex_unlock(&objects_lock);
    return added;
}

const char *registry_code_point_owner(const struct domain *domain, struct claims *claims,
                                      enum tls_use use)
{
    const struct provider *provider = domain->provider;
    unsigned code_point = domain->code_points[use];

    if (code_point == 0)
        return NULL;
    for (size_t i = 0; i < provider->type_count; i++)
        if (&provider->types[i] != domain && provider->types[i].code_points[use] == code_point)
            return provider->types[i].name;
    return claims_code_point(claims, use, code_point) ? "OpenSSL" : NULL;
}

static const char *ec_oid_owner(const struct provider *provider, const char *oid)
{
    for (size_t i = 0; i < provider->type_count; i++) {
        const struct curve_file *file = provider->types[i].file;

        if (file && file->ec_oid && strcmp(file->ec_oid, oid) == 0)
            return provider->types[i].name;
    }
    return claims_curve_oid(oid) ? "a standard curve" : NULL;
}

static bool report_taken(const struct domain *domain, enum curve_key key, const char *value,
                         const char *owner)
{
    struct curve_fault fault;

    curve_file_blame(domain->file, &fault, key, "%s is already taken by %s", value, owner);
    report_problem(domain->provider, "curve_files: %s", fault.message);
    return false;
}

/* An object with the same OID and name is this curve's own, from an earlier load. */
static bool are_objects_free(const struct domain *domain)
{
    for (int i = KEY_OBJECT; i < SIGNATURE_DIGESTS; i++) {
        struct object object = object_of(domain, i);
        int nid = OBJ_txt2nid(object.oid);

        if (nid != NID_undef && nid != OBJ_sn2nid(object.name))
            return report_taken(domain, CURVE_KEY_OID, object.oid, OBJ_nid2sn(nid));
        if (nid == NID_undef && OBJ_sn2nid(object.name) != NID_undef)
            return report_taken(domain, CURVE_KEY_NAME, object.name, "another object");
    }
    return true;
}

static bool is_all_free(const struct domain *domain, struct claims *claims)
{
    const char *ec_oid = domain->file->ec_oid, *owner;

    if (registry_find(domain->provider, domain->name))
        return report_taken(domain, CURVE_KEY_NAME, domain->name, "another key type");
    if (claims_name(claims, domain->name, domain->oid))
        return report_taken(domain, CURVE_KEY_NAME, domain->name, "OpenSSL");
    if (ec_oid && (owner = ec_oid_owner(domain->provider, ec_oid)))
        return report_taken(domain, CURVE_KEY_EC_OID, ec_oid, owner);
    for (enum tls_use use = 0; use < TLS_USES; use++) {
        char number[sizeof "0xffff"];

        snprintf(number, sizeof number, "0x%04x", domain->code_points[use]);
        if ((owner = registry_code_point_owner(domain, claims, use)))
            return report_taken(domain,
                                use == TLS_GROUP ? CURVE_KEY_TLS_GROUP : CURVE_KEY_TLS_SIGALG,
                                number, owner);
    }
    return are_objects_free(domain);
}

bool registry_add_file(const struct domain *domain, struct claims *claims)
{
    struct provider *provider = domain->provider;
    bool added = false;

    if (provider->type_count == KEY_TYPES_MAX) {
        report_problem(provider, "curve_files: %s: there are already %d key types, the limit",
                       domain->file->path, KEY_TYPES_MAX);
        return false;
    }
    pthread_mutex_lock(&objects_lock);
    if (is_all_free(domain, claims) && !(added = add_locked(domain)))
        report_problem(provider, "curve_files: %s: oid: OpenSSL cannot register %s",
                       domain->file->path, domain->oid);
    pthread_mutex_unlock(&objects_lock);
    return added;
}

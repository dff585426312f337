#include "provider/ec/groups.h"

#include <strings.h>

#include <openssl/ec.h>
#include <openssl/objects.h>

static bool is_ec_group_too(const struct domain *type)
{
    return type->file && type->file->ec_oid;
}

/* Some distributions build OpenSSL without binary curves. */
static bool openssl_has(const struct standard_curve *standard)
{
    EC_builtin_curve curves[128];
    size_t count = EC_get_builtin_curves(curves, COUNT_OF(curves));
    int nid = OBJ_sn2nid(standard->curve.name);

    for (size_t i = 0; i < count && i < COUNT_OF(curves); i++)
        if (curves[i].nid == nid)
            return true;
    return false;
}

bool ec_group_is_openssls(const struct domain *domain)
{
    return domain->is_delegated || (domain->standard && openssl_has(domain->standard));
}

bool ec_groups_exceed_openssl(const struct provider *provider)
{
    return provider->ec_groups[provider->ec_group_count - 1].twin ||
           !openssl_has(standard_find("sect163k1"));
}

bool ec_groups_make(struct provider *provider)
{
    const struct standard_curve *standard;
    size_t room = 0;

    while (standard_at(room))
        room++;
    struct domain *next = OPENSSL_zalloc((room + provider->type_count) * sizeof *next);
    if (!next)
        return false;
    provider->ec_groups = next;
    for (size_t i = 0; (standard = standard_at(i)); i++)
        *next++ = (struct domain){
            .provider = provider,
            .name = standard->curve.name,
            .oid = standard->oid,
            .curve = standard_numbers(standard),
            .standard = standard,
            .is_delegated =
                !standard_is_ours(standard, provider->choice.backend) && openssl_has(standard),
        };
    for (struct domain *type = provider->types; type < provider->types + provider->type_count;
         type++)
        if (is_ec_group_too(type))
            *next++ = (struct domain){
                .provider = provider,
                .name = type->name,
                .oid = type->file->ec_oid,
                .curve = type->curve,
                .twin = type,
            };
    provider->ec_group_count = (size_t)(next - provider->ec_groups);
    return true;
}

void ec_groups_free(struct provider *provider)
{
    for (size_t i = 0; i < provider->ec_group_count; i++)
        domain_clear(&provider->ec_groups[i]);
    OPENSSL_free(provider->ec_groups);
}

static bool is_called(const struct domain *domain, const char *name)
{
    return domain->standard ? standard_is_called(domain->standard, name)
                            : strcasecmp(name, domain->name) == 0 || strcmp(name, domain->oid) == 0;
}

struct domain *ec_group_by_name(struct provider *provider, const char *name)
{
    for (size_t i = 0; i < provider->ec_group_count; i++)
        if (is_called(&provider->ec_groups[i], name))
            return &provider->ec_groups[i];
    return NULL;
}

struct key_options ec_group_options(const struct domain *domain)
{
    struct key_options options = KEY_DEFAULT_OPTIONS;

    if (domain->standard && domain->standard->seed)
        OPENSSL_hexstr2buf_ex(options.seed, sizeof options.seed, &options.seed_size,
                              domain->standard->seed, '\0');
    return options;
}

unsigned ec_group_security_bits(const struct domain *domain)
{
    static const struct {
        unsigned order_bits, security_bits;
    } levels[] = {{512, 256}, {384, 192}, {256, 128}, {224, 112}, {160, 80}};

    if (domain->twin)
        return domain->twin->type->security_bits;

    unsigned bits = curve_order_bits(domain->curve);
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (bits >= levels[i].order_bits)
            return levels[i].security_bits;
    return bits / 2;
}

static bool has_generator(struct domain *domain, const struct ec_explicit *values)
{
    const struct group *group = domain_is_sound(domain) ? domain_group(domain) : NULL;
    uint8_t bytes[ELEMENT_BYTES_MAX];

    for (unsigned form = POINT_UNCOMPRESSED; group && form <= POINT_HYBRID; form <<= 1)
        if (explicit_generator(group, bytes, form) == values->generator.size &&
            memcmp(bytes, values->generator.data, values->generator.size) == 0)
            return true;
    return false;
}

struct domain *ec_group_by_values(struct provider *provider, const struct ec_explicit *values,
                                  struct key_options *options)
{
    for (size_t i = 0; i < provider->ec_group_count; i++) {
        struct domain *domain = &provider->ec_groups[i];

        if (!explicit_numbers_are_of(&values->numbers, domain->curve) ||
            !has_generator(domain, values) ||
            (!domain->standard && values->seed.size > SEED_BYTES_MAX))
            continue;
        *options = ec_group_options(domain);
        options->is_explicit = options->was_explicit = true;
        if (values->seed.size == 0 || !domain->standard) /* else OpenSSL puts in the curve's own */
            options->seed_size = values->seed.size;
        if (values->seed.size > 0 && !domain->standard)
            memcpy(options->seed, values->seed.data, values->seed.size);
        return domain;
    }
    return NULL;
}

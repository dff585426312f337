/* `EC` in key files: ECParameters of SEC 1, section C.2, which are an OID or explicit values. */
#ifndef PROVIDER_EC_ECPARAMETERS_H
#define PROVIDER_EC_ECPARAMETERS_H

#include "provider/codec/asn1.h"
#include "provider/ec/key.h"

ASN1_TYPE *ec_parameters_write(const struct key *key);

/* NULL, with no error, if they are none of our groups. */
struct ec_group *ec_parameters_read(const struct algorithm *algorithm, const ASN1_TYPE *parameters,
                                    struct ec_options *options);

#endif

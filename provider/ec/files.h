/* `EC` keys in files. */
#ifndef PROVIDER_EC_FILES_H
#define PROVIDER_EC_FILES_H

#include "provider/codec/format.h"

/* Of the structure that is an ECPrivateKey, or ECParameters alone. */
#define EC_SPECIFIC_PARTS (OSSL_KEYMGMT_SELECT_PRIVATE_KEY | OSSL_KEYMGMT_SELECT_ALL_PARAMETERS)

/* The second has one more decoder. That is seldom asked for, and on 3.0 each slows all reading. */
extern const struct key_format ec_format, ec_format_with_own_curves;

/* decoders.c */
extern const struct codec ec_specific_decoder, ec_named_decoder;

/* Takes the files on our groups. The default provider's decoders get the rest. */
bool ec_claim(struct algorithm *algorithm, const struct key_file *file, struct key **key);

#endif

/* Which files of `EC` keys we take. The default provider's decoders get the rest. */
#ifndef PROVIDER_EC_FILES_H
#define PROVIDER_EC_FILES_H

#include "provider/codec/key_file.h"

/* The context is the provider. */
key_file_claim ec_claim_key_file;

#endif

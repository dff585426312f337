# `provider` is the provider without its entry point, for programs that have it built in.
add_library(provider OBJECT
  algorithms.c asn1.c capabilities.c claims.c decoder.c domain.c encoder.c exchange.c kem.c key.c
  key_read.c key_write.c keymgmt.c nonce.c params.c provider.c registry.c report.c settings.c
  signature.c signature_der.c status.c
  ec/delegate.c ec/ecdh.c ec/ecdsa.c ec/files.c ec/generator.c ec/groups.c ec/import.c ec/keymgmt.c
  ec/methods.c ec/options.c ec/parameters.c ec/params.c ec/route.c)
target_link_libraries(provider PUBLIC core Threads::Threads)
target_compile_definitions(provider PRIVATE CURVESMITH_VERSION="${PROJECT_VERSION}")
target_compile_options(provider PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

add_library(module MODULE module.c)
target_link_libraries(module PRIVATE provider)
set_target_properties(module PROPERTIES PREFIX "" OUTPUT_NAME curvesmith
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

configure_file(${PROJECT_SOURCE_DIR}/conf/openssl.cnf.in ${PROJECT_BINARY_DIR}/openssl.cnf @ONLY)

target_sources(core PRIVATE catalogue.c ecdh.c ecdsa.c group.c modp.c point.c refusal.c scalar.c
                            scratch.c)
add_subdirectory(classic)
add_subdirectory(file)
backend_sources(portable digits.c endomorphism.c)
add_subdirectory(weierstrass)
add_subdirectory(binary)
target_sources(core PRIVATE standard.c standard/brainpool.c standard/secp.c standard/sect.c
                            standard/wtls.c standard/x962.c)

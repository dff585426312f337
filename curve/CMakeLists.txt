target_sources(core PRIVATE catalogue.c ecdh.c ecdsa.c group.c modp.c point.c refusal.c scalar.c
                            scratch.c)
add_subdirectory(classic)
add_subdirectory(file)
backend_sources(portable digits.c endomorphism.c)
add_subdirectory(weierstrass)
add_subdirectory(binary)
add_subdirectory(standard)

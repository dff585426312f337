target_sources(core PRIVATE catalogue.c ecdh.c ecdsa.c group.c point.c refusal.c scalar.c)
add_subdirectory(file)
backend_sources(portable digits.c endomorphism.c)
add_subdirectory(weierstrass)

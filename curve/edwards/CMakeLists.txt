target_sources(core PRIVATE group.c)
backend_sources(portable lattice.c)

# Best first.
foreach(backend avx512 x86_64 portable)
  engines(EDWARDS_ENGINES ${backend} curve25519 curve448)
endforeach()

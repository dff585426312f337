backend_sources(portable almost_inverse.c gf2m.c mirror.c setup.c)
foreach(backend portable x86_64 arm64)
  backend_sources(${backend} kernel.c kernel254.c)
endforeach()

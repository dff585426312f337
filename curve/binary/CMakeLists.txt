backend_sources(portable checks.c engines.c gls254.c tau.c words9.c)
foreach(backend x86_64 avx512 arm64)
  backend_sources(${backend} gls254.c words3.c words4.c words5.c words7.c words9.c)
endforeach()

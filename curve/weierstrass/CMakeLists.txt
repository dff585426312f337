backend_sources(portable checks.c engines.c isomorphism.c two_torsion.c weierstrass.c)

# engines.c lists the same instances.
function(instances backend)
  list(TRANSFORM ARGN REPLACE "(.+)" "instances/\\1.c" OUTPUT_VARIABLE files)
  backend_sources(${backend} ${files})
endfunction()

set(built_in_oefs oef32m5 oef61m3 oef31m6 oef31m7 oef51m5 oef61m5)
instances(portable any prime4 ${built_in_oefs})
instances(x86_64 near_power prime2 prime3 prime4 prime5 prime6 prime7 prime8 prime9
          ${built_in_oefs} degree2 degree3 degree4 degree5 degree6 degree7)
instances(avx512 mersenne_5x8 mersenne_8x4 mersenne_8x8 mersenne_11x4 prime_4x8 prime_5x8 prime_6x8
          prime_7x8 prime_8x4 prime_8x8 prime_9x8 prime_10x4 prime_10x8 prime_11x8 prime_12x8
          oef_3x8 oef_4x8 oef_5x8 oef_6x8 oef_7x8)

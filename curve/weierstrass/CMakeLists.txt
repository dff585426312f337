backend_sources(portable checks.c engines.c schedule.c two_torsion.c weierstrass.c)

# engines.c lists the same instances.
function(instances backend)
  list(TRANSFORM ARGN REPLACE "(.+)" "instances/\\1.c" OUTPUT_VARIABLE files)
  backend_sources(${backend} ${files})
endfunction()

set(built_in_oefs oef32m5 oef61m3 oef31m6 oef31m7 oef51m5 oef61m5)
instances(portable any prime4 ${built_in_oefs})
instances(x86_64 near_power prime2 prime3 prime4 prime5 prime6 prime7 prime8 prime9
          ${built_in_oefs} degree2 degree3 degree4 degree5 degree6 degree7)
instances(avx512 prime_lanes4 prime_lanes5 prime_lanes6 prime_lanes7 prime_lanes8
          prime_lanes9 prime_lanes10 prime_lanes11 prime_lanes12
          oef_lanes3 oef_lanes4 oef_lanes5 oef_lanes6 oef_lanes7)

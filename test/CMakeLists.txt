find_package(cmocka REQUIRED)

# unit_test(NAME [SOURCES file...] [LIBRARIES target...]) builds and registers unit/NAME.c.
function(unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 extra "" "" "SOURCES;LIBRARIES")
  add_executable(test_${name} unit/${name}.c ${extra_SOURCES})
  target_link_libraries(test_${name} PRIVATE ${extra_LIBRARIES} test_support)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS unit)
endfunction()

add_library(test_support STATIC support/support.c support/vectors.c)
target_link_libraries(test_support PUBLIC core ${CMOCKA_LIBRARIES})
target_compile_definitions(test_support PUBLIC TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

unit_test(modulus)
unit_test(odd_field)
unit_test(catalogue)
unit_test(binary_field)
unit_test(binary_tau)
unit_test(binary_curve SOURCES support/binary_affine.c)
unit_test(binary_tiny SOURCES support/binary_affine.c)
unit_test(modp)
unit_test(classic_integers)
unit_test(classic_fields)
unit_test(classic_curves)
unit_test(curve_file)
unit_test(curve_proof)
unit_test(tiny_curves SOURCES support/tiny_curve.c)
unit_test(weierstrass)
unit_test(digits)

unit_test(stack SOURCES support/samples.c)
if(CURVESMITH_CT)
  add_subdirectory(ct)
endif()
add_library(test_evp STATIC support/direct.c support/evp.c)
target_link_libraries(test_evp PUBLIC provider test_support)
foreach(topic ec keys loading openssl_vectors operations randomness vectors)
  unit_test(provider_${topic} LIBRARIES test_evp)
endforeach()

unit_test(failing_random LIBRARIES test_evp)
unit_test(threads LIBRARIES test_evp)

# Thousands of loads and forks, which are slow in an emulator and the same on every CPU.
if(NOT CMAKE_CROSSCOMPILING)
  unit_test(reloading SOURCES support/heap.c LIBRARIES test_evp ${CMAKE_DL_LIBS})
  target_compile_definitions(test_reloading PRIVATE MODULE="$<TARGET_FILE:module>")
  add_dependencies(test_reloading module)
  unit_test(out_of_memory SOURCES support/heap.c LIBRARIES test_evp)
  foreach(call EVP_KEYMGMT_fetch EVP_MD_fetch OSSL_LIB_CTX_new OSSL_LIB_CTX_new_from_dispatch
               OSSL_PROVIDER_load)
    target_link_options(test_out_of_memory PRIVATE LINKER:--wrap=${call})
  endforeach()
endif()

# ThreadSanitizer at a fraction of a whole build's cost. It watches the provider and the groups,
# which hold all that threads share and change; the arithmetic is linked as it stands.
if(NOT CMAKE_C_FLAGS MATCHES -fsanitize)
  get_target_property(watched provider SOURCES)
  list(TRANSFORM watched PREPEND ../provider/)
  add_executable(test_threads_tsan EXCLUDE_FROM_ALL unit/threads.c support/evp.c ../curve/group.c
                 ${watched})
  target_compile_definitions(test_threads_tsan PRIVATE CURVESMITH_VERSION="${PROJECT_VERSION}")
  target_compile_options(test_threads_tsan PRIVATE -fsanitize=thread -O1 -g)
  target_link_options(test_threads_tsan PRIVATE -fsanitize=thread)
  target_link_libraries(test_threads_tsan PRIVATE test_support Threads::Threads)
endif()

if(CURVESMITH_FUZZ)
  add_subdirectory(fuzz)
endif()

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
unit_test(binary_curve SOURCES support/binary_affine.c)
unit_test(binary_tiny SOURCES support/binary_affine.c)

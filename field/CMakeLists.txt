backend_sources(portable backend.c cpu.c cpu_width.c number.c)
backend_sources(portable odd/field.c odd/square_root.c oef/field.c
                prime/modulus.c prime/safegcd.c prime/kernels.c)
backend_sources(x86_64 prime/kernels.c)
add_subdirectory(binary)
backend_sources(portable prime/wide.c)
if(NOT CURVESMITH_EMULATE) # it is all assembly
  backend_sources(x86_64 prime/wide_x86_64.c)
endif()

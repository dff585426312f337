target_sources(core PRIVATE affine.c base_phi.c binary_field.c checks.c engine.c homogeneous.c
                            integer.c inversion.c jacobian.c mohan_adiga.c montgomery.c multiply.c
                            oef.c prime_field.c)

# Only the benchmark calls these, so the linker leaves them out of the module.
target_sources(core PRIVATE barrett.c inversion_rivals.c m_ary.c multiply_rivals.c oef_euclid.c)

target_sources(core PRIVATE affine.c base_phi.c binary_field.c engine.c homogeneous.c integer.c
                            inversion.c jacobian.c mohan_adiga.c montgomery.c multiply.c oef.c
                            prime_field.c)

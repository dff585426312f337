add_library(paper_rivals STATIC barrett.c inversion.c m_ary.c multiply.c oef_euclid.c)
target_link_libraries(paper_rivals PUBLIC core)

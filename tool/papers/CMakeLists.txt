target_sources(command PRIVATE bailey.c curve_trials.c fernandes.c integer_trials.c kuliyev.c
                               lehtinen.c papers.c report.c schroeppel.c)

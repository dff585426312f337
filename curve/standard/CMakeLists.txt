target_sources(core PRIVATE brainpool.c secp.c sect.c standard.c wtls.c x962.c)

# Best first. The groups' encoding is ../modp.c.
engines(MODP_ENGINES x86_64 wide)
engines(MODP_ENGINES portable wide)

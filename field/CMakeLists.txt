backend_sources(portable backend.c cpu.c number.c)

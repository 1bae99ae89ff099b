# Where `cargo build -p quoin-capi` put the library, and where the program goes.
LIBRARY ?= ../../target/release
OUT ?= $(LIBRARY)/quoin-c-sample
CFLAGS ?= -O2

HOST = ../../engine/hosts/sdl
SOURCES = main.c renderer.c $(HOST)/quoin_sdl_input.c

$(OUT): $(SOURCES) renderer.h ../../engine/capi/include/quoin.h
	$(CC) -std=c11 -Wall -Wextra -Wpedantic -Wshadow $(CFLAGS) -I../../engine/capi/include -I$(HOST) $(shell sdl2-config --cflags) \
		$(SOURCES) -o $@ -L$(LIBRARY) -Wl,-rpath,$(abspath $(LIBRARY)) -lquoin_capi $(shell sdl2-config --libs) -lGL

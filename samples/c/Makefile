# Where `cargo build -p quoin-capi` put the library, and where the program goes.
LIBRARY ?= ../../target/release
OUT ?= $(LIBRARY)/quoin-c-sample
CFLAGS ?= -O2

$(OUT): main.c renderer.c renderer.h ../../engine/capi/include/quoin.h
	$(CC) -std=c11 -Wall -Wextra -Wpedantic -Wshadow $(CFLAGS) -I../../engine/capi/include $(shell sdl2-config --cflags) \
		main.c renderer.c -o $@ -L$(LIBRARY) -Wl,-rpath,$(abspath $(LIBRARY)) -lquoin_capi $(shell sdl2-config --libs) -lGL

// Stands in for libvulkan.so.1, and fails as a driver does while a file with the failure's name is in the working folder.
// It logs when devices and surfaces are made. REAL_VULKAN is the path of the real loader.

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OUT_OF_DEVICE_MEMORY = -2, INITIALIZATION_FAILED = -3, DEVICE_LOST = -4, SURFACE_LOST = -1000000000 };

// Each of these functions takes at most six integers or pointers, which one signature can pass on.
typedef intptr_t Word;
typedef int32_t (*Call)(Word, Word, Word, Word, Word, Word);
typedef void *(*Finder)(void *, const char *);

static Finder find_in_device;

static void note(const char *line) {
    FILE *log = fopen("vulkan.log", "a");
    if (!log) return;
    fprintf(log, "%s\n", line);
    fclose(log);
}

static int happens_once(const char *failure) {
    return unlink(failure) == 0;
}

#define WRAP(name, before)                                                  \
    static Call real_##name;                                                \
    static int32_t name(Word a, Word b, Word c, Word d, Word e, Word f) {   \
        before;                                                             \
        return real_##name(a, b, c, d, e, f);                               \
    }

WRAP(vkCreateDevice, if (access("no_device", F_OK) == 0) return INITIALIZATION_FAILED; note("device made"))
WRAP(vkDestroyDevice, note("device dropped"))
WRAP(vkCreateXlibSurfaceKHR, note("surface made"))
WRAP(vkAcquireNextImageKHR, if (happens_once("lose_surface")) return SURFACE_LOST)
WRAP(vkQueueSubmit, if (happens_once("lose_device")) return DEVICE_LOST)
WRAP(vkCreateBuffer, if (happens_once("run_out_of_memory")) return OUT_OF_DEVICE_MEMORY)

static void *find_device_function(void *device, const char *name);

static void *wrapped(const char *wanted, void *real) {
    if (!real) return NULL;
#define OFFER(name) if (strcmp(wanted, #name) == 0) return real_##name = (Call)real, (void *)name
    OFFER(vkCreateDevice);
    OFFER(vkDestroyDevice);
    OFFER(vkCreateXlibSurfaceKHR);
    OFFER(vkAcquireNextImageKHR);
    OFFER(vkQueueSubmit);
    OFFER(vkCreateBuffer);
    if (strcmp(wanted, "vkGetDeviceProcAddr") != 0) return real;
    find_in_device = (Finder)real;
    return (void *)find_device_function;
}

static void *find_device_function(void *device, const char *name) {
    return wrapped(name, find_in_device(device, name));
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    Finder find = (Finder)dlsym(dlopen(getenv("REAL_VULKAN"), RTLD_NOW | RTLD_DEEPBIND), "vkGetInstanceProcAddr");
    return wrapped(name, find(instance, name));
}

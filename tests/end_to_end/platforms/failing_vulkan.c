// Stands in for libvulkan.so.1, and fails as a driver does. It logs when devices and surfaces are made.
// A file in the working folder orders a failure, and holds how many of the calls that could report it succeed first,
// counted from the start of the next frame. REAL_VULKAN is the path of the real loader.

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
// How many calls are left before each failure, or -1.
static int lose_surface = -1, lose_device = -1, run_out_of_memory = -1;
static int is_lost;

static void note(const char *line) {
    FILE *log = fopen("vulkan.log", "a");
    if (!log) return;
    fprintf(log, "%s\n", line);
    fclose(log);
}

static void take_order(const char *failure, int *calls_left) {
    FILE *order = fopen(failure, "r");
    if (!order) return;
    if (fscanf(order, "%d", calls_left) == 1) unlink(failure);
    fclose(order);
}

static void begin_frame(void) {
    take_order("lose_surface", &lose_surface);
    take_order("lose_device", &lose_device);
    take_order("run_out_of_memory", &run_out_of_memory);
}

static int is_due(int *calls_left) {
    return *calls_left >= 0 && (*calls_left)-- == 0;
}

// A device that is lost stays so.
static int reports_loss(void) {
    if (is_due(&lose_device)) is_lost = 1;
    return is_lost;
}

#define WRAP(name, before, after)                                         \
    static Call real_##name;                                              \
    static int32_t name(Word a, Word b, Word c, Word d, Word e, Word f) { \
        before;                                                           \
        int32_t result = real_##name(a, b, c, d, e, f);                   \
        after;                                                            \
        return result;                                                    \
    }
#define FAIL_IF(condition, error) if (condition) return error
#define MAY_LOSE FAIL_IF(reports_loss(), DEVICE_LOST)

WRAP(vkCreateDevice, FAIL_IF(access("no_device", F_OK) == 0, INITIALIZATION_FAILED), note("device made"))
WRAP(vkDestroyDevice, is_lost = 0, note("device dropped"))
WRAP(vkCreateXlibSurfaceKHR, , note("surface made"))
WRAP(vkCreateBuffer, FAIL_IF(is_due(&run_out_of_memory), OUT_OF_DEVICE_MEMORY), )
WRAP(vkAcquireNextImageKHR, FAIL_IF(is_due(&lose_surface), SURFACE_LOST); MAY_LOSE, )
WRAP(vkQueueSubmit, MAY_LOSE, )
WRAP(vkQueuePresentKHR, MAY_LOSE, begin_frame())
// The real device is still at work, so these do wait for it.
WRAP(vkDeviceWaitIdle, , MAY_LOSE)
WRAP(vkQueueWaitIdle, , MAY_LOSE)
WRAP(vkWaitForFences, , MAY_LOSE)
WRAP(vkWaitSemaphores, , MAY_LOSE)
WRAP(vkGetSemaphoreCounterValue, , MAY_LOSE)

static void *find_device_function(void *device, const char *name);

static void *wrapped(const char *wanted, void *real) {
    if (!real) return NULL;
#define OFFER(name) if (strcmp(wanted, #name) == 0) return real_##name = (Call)real, (void *)name
    OFFER(vkCreateDevice);
    OFFER(vkDestroyDevice);
    OFFER(vkCreateXlibSurfaceKHR);
    OFFER(vkCreateBuffer);
    OFFER(vkAcquireNextImageKHR);
    OFFER(vkQueueSubmit);
    OFFER(vkQueuePresentKHR);
    OFFER(vkDeviceWaitIdle);
    OFFER(vkQueueWaitIdle);
    OFFER(vkWaitForFences);
    OFFER(vkWaitSemaphores);
    OFFER(vkGetSemaphoreCounterValue);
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

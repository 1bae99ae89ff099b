/* What opening a bundle costs a new process, and then a second UI that shares it: opening BUNDLE SCREEN
 * It prints the milliseconds and the resident MiB after loading, after the first frame, and for the second UI's. */
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "quoin.h"

typedef struct {
    double milliseconds, mebibytes;
} Reading;

static Reading now(void) {
    struct timespec time;
    long all = 0, resident = 0, of_files = 0;
    clock_gettime(CLOCK_MONOTONIC, &time);
    FILE *file = fopen("/proc/self/statm", "r");
    if (file && fscanf(file, "%ld %ld %ld", &all, &resident, &of_files) != 3) resident = of_files = 0;
    if (file) fclose(file);
    /* The library's own code is the same for any bundle. */
    return (Reading){(double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6, (double)((resident - of_files) * getpagesize()) / 1048576};
}

static void print_since(Reading start) {
    Reading end = now();
    printf("%f %f ", end.milliseconds - start.milliseconds, end.mebibytes - start.mebibytes);
}

static bool show(QuoinUi *ui, const char *screen) {
    /* An entrance has played by the second update. */
    return quoin_set_tables(ui, true) && quoin_open(ui, screen) && quoin_update(ui, 0, 1280, 720) && quoin_update(ui, 2, 1280, 720) &&
           quoin_frame(ui, false);
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    Reading start = now();
    QuoinUi *first = quoin_load_file(arguments[1]);
    print_since(start);
    bool is_sound = first && show(first, arguments[2]);
    print_since(start);
    start = now();
    is_sound = is_sound && show(quoin_share(first), arguments[2]);
    print_since(start);
    if (!is_sound) fputs(quoin_error(), stderr);
    return !is_sound;
}

// Plays a bundle of cards through the C library, so that valgrind can count what a frame costs.
// Usage: cards BUNDLE FRAMES NUMBERS, where NUMBERS is how many of `cards.N.number` each frame sets.

#include <stdio.h>
#include <stdlib.h>

#include "quoin.h"

enum { PATH_BYTES = 32, SIDE = 4096 };

static QuoinUi *load(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    fseek(file, 0, SEEK_END);
    size_t size = (size_t)ftell(file);
    rewind(file);
    uint8_t *bytes = malloc(size);
    QuoinUi *ui = bytes && fread(bytes, 1, size, file) == size ? quoin_load(bytes, size) : NULL;
    free(bytes);
    fclose(file);
    return ui;
}

int main(int count, char **arguments) {
    if (count != 4) return 2;
    int frames = atoi(arguments[2]);
    int numbers = atoi(arguments[3]);
    char(*paths)[PATH_BYTES] = calloc((size_t)numbers + 1, PATH_BYTES);
    if (!paths) return 1;
    for (int card = 0; card < numbers; card++) snprintf(paths[card], PATH_BYTES, "cards.%d.number", card);

    QuoinUi *ui = load(arguments[1]);
    bool is_sound = ui && quoin_open(ui, "main");
    for (int frame = 0; is_sound && frame < frames; frame++) {
        for (int card = 0; is_sound && card < numbers; card++) {
            is_sound = quoin_set_number(ui, paths[card], (frame + card) % 97 / 97.0);
        }
        is_sound = is_sound && quoin_update(ui, 1.0f / 60, SIDE, SIDE);
    }
    fputs(is_sound ? quoin_problems(ui) : quoin_error(), stderr);
    quoin_free(ui);
    free(paths);
    return !is_sound;
}

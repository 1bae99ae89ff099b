// Moves each row of `plates` in every frame, in two ways that take turns, and prints their median times.
// Usage: nameplates BUNDLE

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "quoin.h"

enum { PLATES = 200, ROUNDS = 9, TURN = 31, FRAMES = ROUNDS * TURN, WAYS = 2 };

typedef struct {
    QuoinUi *ui;
    QuoinElement list, rows[PLATES];
    double times[FRAMES];
    /* What the last frame asked to have uploaded. */
    size_t placement_bytes, other_bytes;
} Way;

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static size_t changed_bytes(const QuoinBuffer *buffer) {
    size_t bytes = 0;
    for (size_t index = 0; index < buffer->change_count; index++) bytes += buffer->changes[index].size;
    return bytes;
}

static bool start(Way *way, const char *bundle, bool is_in_bulk) {
    way->ui = quoin_load_file(bundle);
    if (!quoin_open(way->ui, "main") || !quoin_set_tables(way->ui, is_in_bulk) || !quoin_update(way->ui, 0, 1920, 1080)) return false;
    way->list = quoin_find(way->ui, "plates");
    for (size_t index = 0; index < PLATES; index++) way->rows[index] = quoin_row(way->ui, way->list, index);
    return true;
}

static bool play_frame(Way *way, int count, bool is_in_bulk) {
    QuoinPoint points[PLATES];
    for (int index = 0; index < PLATES; index++)
        points[index] = (QuoinPoint){(float)(100 + (index * 97 + count) % 1600), (float)(60 + (index * 53 + count) % 950)};

    double began = milliseconds();
    bool is_sound = !is_in_bulk || quoin_set_row_points(way->ui, way->list, points, PLATES);
    for (int index = 0; is_sound && !is_in_bulk && index < PLATES; index++) {
        char value[48];
        snprintf(value, sizeof value, "[%d, %d]", (int)points[index].x, (int)points[index].y);
        is_sound = quoin_element_set(way->ui, way->rows[index], "transform.translate", value);
    }
    const QuoinFrame *frame = is_sound && quoin_update(way->ui, 1.0f / 60, 1920, 1080) ? quoin_frame(way->ui, false) : NULL;
    way->times[count] = milliseconds() - began;
    if (!frame) return false;

    const QuoinBuffer *others[] = {&frame->vertices, &frame->indices, &frame->specs,  &frame->clips,
                                   &frame->order,    &frame->quads,   &frame->brushes};
    way->placement_bytes = changed_bytes(&frame->placements);
    way->other_bytes = 0;
    for (size_t index = 0; index < sizeof others / sizeof *others; index++) way->other_bytes += changed_bytes(others[index]);
    return true;
}

static int by_size(const void *one, const void *other) {
    double difference = *(const double *)one - *(const double *)other;
    return (difference > 0) - (difference < 0);
}

int main(int count, char **arguments) {
    static const char *names[WAYS] = {"a property each, as vertices", "points in bulk, as tables"};
    static Way ways[WAYS];
    bool is_sound = count == 2 && start(&ways[0], arguments[1], false) && start(&ways[1], arguments[1], true);
    for (int round = 0; round < ROUNDS; round++)
        for (int way = 0; way < WAYS; way++)
            for (int frame = 0; is_sound && frame < TURN; frame++) is_sound = play_frame(&ways[way], round * TURN + frame, way == 1);
    if (!is_sound) {
        fprintf(stderr, "%s\n", quoin_error());
        return 1;
    }
    for (int way = 0; way < WAYS; way++) {
        qsort(ways[way].times, FRAMES, sizeof(double), by_size);
        printf("%-30s %.3f, %zu bytes of placements and %zu of all else\n", names[way], ways[way].times[FRAMES / 2],
               ways[way].placement_bytes, ways[way].other_bytes);
        quoin_free(ways[way].ui);
    }
    printf("ratio %.1f\n", ways[0].times[FRAMES / 2] / ways[1].times[FRAMES / 2]);
    return 0;
}

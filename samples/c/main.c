/* Runs a Quoin bundle with SDL2 and OpenGL 3.3. F5 loads the bundle again. With QUOIN_VERTICES set, it draws from vertices,
 * and with QUOIN_ES set, with OpenGL ES 3.
 * Given a file for it, it runs for ten seconds of the UI's time, saves the last frame there as RGB, and ends. */
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>

#include "quoin_sdl.h"
#include "renderer.h"

/* A material, for elements that name it. The first of their values says how grey they get. */
static const char *GREY = "vec4 material_v1(Surface surface) {\n"
                          "    float light = dot(surface.color.rgb, vec3(0.3, 0.59, 0.11));\n"
                          "    return mix(surface.color, vec4(vec3(light), surface.color.a), surface.values.x);\n"
                          "}";

static void hear(QuoinUi *ui) {
    for (const QuoinEvent *event; (event = quoin_next_event(ui));) {
        if (event->kind == QUOIN_EVENT_CLICKED) printf("clicked %s\n", event->name);
        if (event->kind == QUOIN_EVENT_CHANGED) printf("%s is %s\n", event->name, event->value);
        if (event->kind == QUOIN_EVENT_DROPPED) printf("dropped %s on \"%s\"\n", event->source.id, event->target.id);
        if (event->kind == QUOIN_EVENT_SOUND) printf("sound %s\n", event->text);
        if (event->kind == QUOIN_EVENT_LOG) puts(event->text);
        if (event->kind == QUOIN_EVENT_COPY) SDL_SetClipboardText(event->text);
    }
    fflush(stdout);
}

static const char *answer(void *user, const char *name, const char *arguments) {
    (void)user;
    printf("a script called %s with %s\n", name, arguments);
    return NULL;
}

/* Into `ui` if there is one. Returns NULL if it cannot, and says why. */
static QuoinUi *load(QuoinUi *ui, const char *path) {
    size_t size = 0;
    uint8_t *bytes = SDL_LoadFile(path, &size);
    if (!ui)
        ui = quoin_load(bytes, size);
    else if (!quoin_reload(ui, bytes, size))
        ui = NULL;
    if (!ui) fprintf(stderr, "%s: %s\n", path, bytes ? quoin_error() : SDL_GetError());
    SDL_free(bytes);
    return ui;
}

static bool save(const char *path, int width, int height) {
    FILE *file = fopen(path, "wb");
    uint8_t *row = SDL_malloc((size_t)width * 4);
    bool is_saved = file && row && fprintf(file, "P6\n%d %d\n255\n", width, height) > 0;
    for (int y = height - 1; is_saved && y >= 0; y--) {
        glReadPixels(0, y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
        for (int x = 0; is_saved && x < width; x++) is_saved = fwrite(row + 4 * x, 3, 1, file) == 1;
    }
    SDL_free(row);
    if (file && fclose(file) != 0) is_saved = false;
    if (!is_saved) perror(path);
    return is_saved;
}

static bool run(SDL_Window *window, Renderer *renderer, QuoinUi *ui, const char *bundle, const char *picture) {
    Uint64 last = SDL_GetTicks64();
    for (int count = 0;; count++) {
        for (SDL_Event event; !picture && SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return true;
            if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F5) load(ui, bundle);
            if (event.type == SDL_CONTROLLERDEVICEADDED) SDL_GameControllerOpen(event.cdevice.which);
            /* A game would act on an event only if this returned false. */
            quoin_sdl_input(ui, window, &event);
        }
        int width, height;
        Uint64 now = SDL_GetTicks64();
        SDL_GL_GetDrawableSize(window, &width, &height);
        quoin_update(ui, picture ? 2.5f * (count > 0) : (float)(now - last) / 1000, (uint32_t)width, (uint32_t)height);
        last = now;
        hear(ui);
        quoin_sdl_follow(ui, window);
        const QuoinFrame *frame = quoin_frame(ui, false);
        if (!frame) {
            fprintf(stderr, "%s\n", quoin_error());
            return false;
        }
        glClear(GL_COLOR_BUFFER_BIT);
        renderer_draw(renderer, frame);
        if (picture && count == 4) return save(picture, width, height);
        SDL_GL_SwapWindow(window);
    }
}

int main(int count, char **arguments) {
    if (count < 3 || count > 5) {
        fputs("usage: quoin-c-sample BUNDLE.quoin SCREEN [LOCALE [PICTURE.ppm]]\n", stderr);
        return 2;
    }
    QuoinUi *ui = load(NULL, arguments[1]);
    if (!ui) return 1;
    if (!quoin_open(ui, arguments[2]) || (count > 3 && !quoin_set_text(ui, "@locale", arguments[3]))) {
        fprintf(stderr, "%s: %s\n", arguments[1], quoin_error());
        return 1;
    }
    quoin_on_call(ui, answer, NULL);
    quoin_set_tables(ui, !SDL_getenv("QUOIN_VERTICES"));

    SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    bool is_es = SDL_getenv("QUOIN_ES");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, is_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("Quoin in C", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (!window || !SDL_GL_CreateContext(window)) {
        fprintf(stderr, "there is no window with OpenGL 3.3: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    Renderer *renderer = renderer_new(is_es);
    if (!renderer || !renderer_add_material(renderer, "grey", GREY)) return 1;
    bool is_well = run(window, renderer, ui, arguments[1], count > 4 ? arguments[4] : NULL);
    renderer_free(renderer);
    quoin_free(ui);
    SDL_Quit();
    return is_well ? 0 : 1;
}

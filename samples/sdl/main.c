/* Runs a Quoin bundle with SDL_Renderer.
 * Given a file for it, it runs for ten seconds of the UI's time, rests, saves the last frame there as a BMP, and ends. */
#include <stdio.h>

#include "quoin_sdl.h"

static bool save(SDL_Renderer *renderer, const char *path, int width, int height) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    bool is_saved = picture && SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, picture->pixels, picture->pitch) == 0 &&
                    SDL_SaveBMP(picture, path) == 0;
    SDL_FreeSurface(picture);
    return is_saved;
}

static const char *answer(void *user, const char *name, const char *arguments) {
    (void)user;
    printf("a script called %s with %s\n", name, arguments);
    fflush(stdout);
    return NULL;
}

static bool run(SDL_Window *window, SDL_Renderer *renderer, QuoinSdlRenderer *painter, QuoinUi *ui, const char *picture) {
    Uint64 last = SDL_GetTicks64();
    for (int frame = 0;; frame++) {
        for (SDL_Event event; !picture && SDL_PollEvent(&event);) {
            if (quoin_sdl_input(ui, window, &event)) continue;
            if (event.type == SDL_QUIT) return true;
            if (event.type == SDL_CONTROLLERDEVICEADDED) SDL_GameControllerOpen(event.cdevice.which);
        }

        int width, height;
        Uint64 now = SDL_GetTicks64();
        SDL_GetRendererOutputSize(renderer, &width, &height);
        quoin_update(ui, picture ? 2.5f * (frame >= 1 && frame <= 4) : (float)(now - last) / 1000, (uint32_t)width, (uint32_t)height);
        last = now;
        for (const QuoinEvent *event; (event = quoin_next_event(ui));) {
            if (event->kind == QUOIN_EVENT_CLICKED) printf("clicked %s\n", event->name);
            if (event->kind == QUOIN_EVENT_CHANGED) printf("%s is %s\n", event->name, event->value);
            if (event->kind == QUOIN_EVENT_COPY) SDL_SetClipboardText(event->text);
            if (event->kind == QUOIN_EVENT_LOG) puts(event->text);
            fflush(stdout);
        }
        quoin_sdl_follow(ui, window);

        SDL_RenderClear(renderer);
        if (!quoin_sdl_draw(painter, quoin_simple_frame(ui, false))) return false;
        if (picture && frame == 15) return save(renderer, picture, width, height);
        SDL_RenderPresent(renderer);
    }
}

int main(int count, char **arguments) {
    if (count < 3 || count > 5) {
        fputs("usage: quoin-sdl-sample BUNDLE.quoin SCREEN [LOCALE [PICTURE.bmp]]\n", stderr);
        return 2;
    }
    QuoinUi *ui = quoin_load_file(arguments[1]);
    if (!ui || !quoin_open(ui, arguments[2]) || (count > 3 && !quoin_set_locale(ui, arguments[3]))) {
        fprintf(stderr, "%s\n", quoin_error());
        return 1;
    }
    quoin_on_call(ui, answer, NULL);

    SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER);
    SDL_Window *window = SDL_CreateWindow("Quoin in SDL", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                                          SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC) : NULL;
    QuoinSdlRenderer *painter = renderer ? quoin_sdl_renderer_new(renderer, NULL, NULL) : NULL;
    bool is_well = painter && run(window, renderer, painter, ui, count > 4 ? arguments[4] : NULL);
    if (!is_well) fprintf(stderr, "%s\n", SDL_GetError());
    quoin_sdl_renderer_free(painter);
    quoin_free(ui);
    SDL_Quit();
    return is_well ? 0 : 1;
}

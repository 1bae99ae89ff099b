/* Quoin in SDL 2.0.18 or later. Add quoin_sdl_input.c to your build, and quoin_sdl_renderer.c if you draw with SDL_Renderer. */
#ifndef QUOIN_SDL_H
#define QUOIN_SDL_H

#include <SDL.h>

#include "quoin.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Hands an event to a UI that fills `window`. Returns whether the UI took it, in which case the game should ignore it. */
bool quoin_sdl_input(QuoinUi *ui, SDL_Window *window, const SDL_Event *event);

/* Call this after each update. It shows the UI's cursor, and has text typed while a field has the focus. */
void quoin_sdl_follow(QuoinUi *ui, SDL_Window *window);

/* The textures of one UI, or of several that share their pages. */
typedef struct QuoinSdlRenderer QuoinSdlRenderer;

/* Gives the game's texture for a slot, with premultiplied colour, or NULL to leave that out. */
typedef SDL_Texture *(*QuoinSdlSlot)(void *user, const char *name);

/* `slot` may be NULL. */
QuoinSdlRenderer *quoin_sdl_renderer_new(SDL_Renderer *renderer, QuoinSdlSlot slot, void *user);

/* Draws into the present viewport. Every frame must pass through here. If it returns false, SDL_GetError says why. */
bool quoin_sdl_draw(QuoinSdlRenderer *self, const QuoinSimpleFrame *frame);

void quoin_sdl_renderer_free(QuoinSdlRenderer *self);

#ifdef __cplusplus
}
#endif

#endif

/* Draws Quoin's frames with OpenGL 3.3. */
#ifndef RENDERER_H
#define RENDERER_H

#include "quoin.h"

typedef struct Renderer Renderer;

/* A context must be current. Returns NULL if a shader does not compile, and says why on stderr. */
Renderer *renderer_new(void);

/* Draws over the framebuffer that is bound, whose first row is at the bottom. Every frame must pass through here. */
void renderer_draw(Renderer *renderer, const QuoinFrame *frame);

void renderer_free(Renderer *renderer);

#endif

/* Draws Quoin's frames with OpenGL 3.3 or OpenGL ES 3. */
#ifndef RENDERER_H
#define RENDERER_H

#include "quoin.h"

typedef struct Renderer Renderer;

/* A context must be current. Returns NULL if a shader does not compile, and says why on stderr. */
Renderer *renderer_new(bool is_es);

/* Gives a material its GLSL. The name has to outlast the renderer. It fails in the same way. */
bool renderer_add_material(Renderer *renderer, const char *name, const char *glsl);

/* Draws over the framebuffer that is bound, whose first row is at the bottom. Every frame must pass through here. */
void renderer_draw(Renderer *renderer, const QuoinFrame *frame);

void renderer_free(Renderer *renderer);

#endif

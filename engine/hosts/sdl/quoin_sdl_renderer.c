/* Draws Quoin's simple triangles with SDL_Renderer. */
#include "quoin_sdl.h"

struct QuoinSdlRenderer {
    SDL_Renderer *renderer;
    QuoinSdlSlot slot;
    void *user;
    SDL_Texture **textures;
    uint32_t texture_count;
};

QuoinSdlRenderer *quoin_sdl_renderer_new(SDL_Renderer *renderer, QuoinSdlSlot slot, void *user) {
    QuoinSdlRenderer *self = SDL_malloc(sizeof *self);
    if (self) *self = (QuoinSdlRenderer){.renderer = renderer, .slot = slot, .user = user};
    return self;
}

void quoin_sdl_renderer_free(QuoinSdlRenderer *self) {
    if (!self) return;
    for (uint32_t index = 0; index < self->texture_count; index++) SDL_DestroyTexture(self->textures[index]);
    SDL_free(self->textures);
    SDL_free(self);
}

static SDL_BlendMode blend_mode(uint32_t blend) {
    SDL_BlendFactor source = SDL_BLENDFACTOR_ONE, target = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    if (blend == QUOIN_BLEND_MULTIPLY) source = SDL_BLENDFACTOR_DST_COLOR;
    if (blend == QUOIN_BLEND_ERASE) source = SDL_BLENDFACTOR_ZERO;
    if (blend == QUOIN_BLEND_SCREEN) target = SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR;
    if (blend == QUOIN_BLEND_SUBTRACT) target = SDL_BLENDFACTOR_ONE;
    bool keeps_alpha = blend == QUOIN_BLEND_MULTIPLY || blend == QUOIN_BLEND_SUBTRACT;
    SDL_BlendOperation operation = blend == QUOIN_BLEND_SUBTRACT ? SDL_BLENDOPERATION_REV_SUBTRACT : SDL_BLENDOPERATION_ADD;
    return SDL_ComposeCustomBlendMode(source, target, operation, keeps_alpha ? SDL_BLENDFACTOR_ZERO : source,
                                      keeps_alpha ? SDL_BLENDFACTOR_ONE : SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, operation);
}

static bool add_texture(QuoinSdlRenderer *self, const QuoinSimpleUpload *upload) {
    SDL_Texture **textures = SDL_realloc(self->textures, (self->texture_count + 1) * sizeof *textures);
    if (!textures) return SDL_OutOfMemory() == 0;
    self->textures = textures;
    int side = (int)upload->side;
    SDL_Texture *texture = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, side, side);
    if (!texture) return false;
    textures[self->texture_count++] = texture;
    return SDL_SetTextureScaleMode(texture, upload->is_nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear) == 0;
}

static bool copy_in(QuoinSdlRenderer *self, const QuoinSimpleUpload *upload) {
    if (upload->texture == self->texture_count && !add_texture(self, upload)) return false;
    if (upload->texture >= self->texture_count) return SDL_SetError("a frame was skipped; ask for everything") == 0;
    SDL_Rect rect = {(int)upload->x, (int)upload->y, (int)upload->width, (int)upload->height};
    return SDL_UpdateTexture(self->textures[upload->texture], &rect, upload->pixels, (int)upload->pitch) == 0;
}

static bool draw_call(QuoinSdlRenderer *self, const QuoinSimpleFrame *frame, const QuoinSimpleCall *call) {
    if (call->texture >= self->texture_count) return SDL_SetError("a frame was skipped; ask for everything") == 0;
    SDL_Texture *texture = self->textures[call->texture];
    if (call->slot) texture = self->slot ? self->slot(self->user, call->slot) : NULL;
    if (!texture) return true;
    if (SDL_SetTextureBlendMode(texture, blend_mode(call->blend)) != 0)
        return SDL_SetError("this renderer cannot blend premultiplied colour; use SDL_RENDERER_ACCELERATED") == 0;
    SDL_Rect scissor = {(int)call->scissor[0], (int)call->scissor[1], (int)call->scissor[2], (int)call->scissor[3]};
    const SDL_Vertex *vertices = (const void *)frame->vertices.bytes;
    const int *indices = (const void *)frame->indices.bytes;
    return SDL_RenderSetClipRect(self->renderer, &scissor) == 0 &&
           SDL_RenderGeometry(self->renderer, texture, vertices, (int)(frame->vertices.size / sizeof *vertices),
                              indices + call->first_index, (int)call->index_count) == 0;
}

bool quoin_sdl_draw(QuoinSdlRenderer *self, const QuoinSimpleFrame *frame) {
    if (!frame) return SDL_SetError("%s", quoin_error()) == 0;
    SDL_Rect clip;
    SDL_RenderGetClipRect(self->renderer, &clip);
    bool was_clipping = SDL_RenderIsClipEnabled(self->renderer), is_well = true;
    for (size_t index = 0; is_well && index < frame->upload_count; index++) is_well = copy_in(self, &frame->uploads[index]);
    for (size_t index = 0; is_well && index < frame->call_count; index++) is_well = draw_call(self, frame, &frame->calls[index]);
    SDL_RenderSetClipRect(self->renderer, was_clipping ? &clip : NULL);
    return is_well;
}

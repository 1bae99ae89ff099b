#include "renderer.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SINGLE_PAGES, COLOR_PAGES, SPECS, CLIPS, ORDER, QUADS, BRUSHES, PLACEMENTS, BATCH, UNITS };
/* Groups that nest equally deep share a sheet, and elements nest at most 64 deep. */
enum { MOST_SHEETS = 64, MOST_MATERIALS = 16 };

typedef struct {
    GLuint texture, framebuffer;
    GLsizei width, height;
} Sheet;

typedef struct {
    GLint storage;
    GLenum channels;
    size_t bytes;
} TexelFormat;

/* A frame has either vertices or tables, as quoin_set_tables says, and each has its program. */
typedef struct {
    const char *material;
    GLuint from_vertices, from_tables;
} Programs;

struct Renderer {
    bool is_es;
    /* The first are for batches with no material. */
    Programs programs[1 + MOST_MATERIALS];
    int program_count;
    GLuint blurs, layout, no_layout, buffers[2], textures[UNITS];
    /* The bytes that each buffer and data texture has room for. */
    size_t buffer_room[2], data_room[UNITS];
    uint32_t page_size, layers[2];
    Sheet sheets[MOST_SHEETS], spare;
};

static const char *shader_of(const Renderer *self, uint32_t shader) {
    return self->is_es ? quoin_glsl_es(shader) : quoin_glsl(shader);
}

static GLuint program_of(const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    char log[2048];
    for (int stage = 0; stage < 2; stage++) {
        GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        const char *source = stage ? fragment : vertex;
        glShaderSource(shader, 1, &source, NULL);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fputs(log, stderr);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    GLint is_linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    fputs(log, stderr);
    return is_linked ? program : 0;
}

static void bind(int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(unit <= COLOR_PAGES ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, texture);
}

static GLuint new_texture(int unit) {
    GLenum kind = unit <= COLOR_PAGES ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    GLint filter = unit >= SPECS && unit <= PLACEMENTS ? GL_NEAREST : GL_LINEAR;
    GLuint texture;
    glGenTextures(1, &texture);
    bind(unit, texture);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static void describe_vertices(void) {
    static const struct {
        GLint count;
        GLenum type;
        size_t offset;
    } fields[] = {
        {3, GL_FLOAT, offsetof(QuoinVertex, position)},      {2, GL_FLOAT, offsetof(QuoinVertex, point)},
        {3, GL_FLOAT, offsetof(QuoinVertex, size)},          {4, GL_UNSIGNED_INT, offsetof(QuoinVertex, kinds)},
        {3, GL_UNSIGNED_INT, offsetof(QuoinVertex, colors)}, {4, GL_UNSIGNED_BYTE, offsetof(QuoinVertex, tint)},
        {4, GL_FLOAT, offsetof(QuoinVertex, radius)},        {4, GL_FLOAT, offsetof(QuoinVertex, shape)},
        {4, GL_FLOAT, offsetof(QuoinVertex, source)},
    };
    for (GLuint at = 0; at < sizeof fields / sizeof *fields; at++) {
        const void *offset = (const void *)fields[at].offset;
        glEnableVertexAttribArray(at);
        if (fields[at].type == GL_UNSIGNED_INT)
            glVertexAttribIPointer(at, fields[at].count, fields[at].type, sizeof(QuoinVertex), offset);
        else
            glVertexAttribPointer(at, fields[at].count, fields[at].type, GL_TRUE, sizeof(QuoinVertex), offset);
    }
}

static bool add_programs(Renderer *self, const char *material, const char *fragment) {
    static const char *samplers[UNITS] = {"single_pages", "color_pages",   "spec_texture",      "clip_texture", "order_texture",
                                          "quad_texture", "brush_texture", "placement_texture", "batch_texture"};
    if (!fragment || self->program_count > MOST_MATERIALS) return false;
    GLuint both[2] = {program_of(shader_of(self, QUOIN_SHADER_QUAD_VERTEX), fragment),
                      program_of(shader_of(self, QUOIN_SHADER_TABLE_VERTEX), fragment)};
    if (!both[0] || !both[1]) return false;
    for (int which = 0; which < 2; which++) {
        glUseProgram(both[which]);
        for (int unit = 0; unit < UNITS; unit++) glUniform1i(glGetUniformLocation(both[which], samplers[unit]), unit);
    }
    self->programs[self->program_count++] = (Programs){material, both[0], both[1]};
    return true;
}

bool renderer_add_material(Renderer *self, const char *name, const char *glsl) {
    return add_programs(self, name, quoin_glsl_material(glsl, self->is_es));
}

Renderer *renderer_new(bool is_es) {
    static const uint8_t clear[4] = {0};
    Renderer *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->is_es = is_es;
    self->blurs = program_of(shader_of(self, QUOIN_SHADER_BLUR_VERTEX), shader_of(self, QUOIN_SHADER_BLUR_FRAGMENT));
    if (!self->blurs || !add_programs(self, NULL, shader_of(self, QUOIN_SHADER_QUAD_FRAGMENT))) {
        renderer_free(self);
        return NULL;
    }
    glUseProgram(self->blurs);
    glUniform1i(glGetUniformLocation(self->blurs, "sheet"), BATCH);
    for (int unit = 0; unit < UNITS; unit++) self->textures[unit] = new_texture(unit);
    /* What a slot shows that the game leaves empty. */
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, clear);
    glGenVertexArrays(1, &self->no_layout);
    glGenVertexArrays(1, &self->layout);
    glGenBuffers(2, self->buffers);
    glBindVertexArray(self->no_layout);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->buffers[1]);
    glBindVertexArray(self->layout);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->buffers[1]);
    describe_vertices();
    return self;
}

static void update_buffer(GLenum kind, size_t *room, const QuoinBuffer *data) {
    if (data->size > *room) {
        *room = 2 * data->size;
        glBufferData(kind, (GLsizeiptr)*room, NULL, GL_DYNAMIC_DRAW);
        glBufferSubData(kind, 0, (GLsizeiptr)data->size, data->bytes);
        return;
    }
    for (const QuoinRange *range = data->changes; range < data->changes + data->change_count; range++)
        glBufferSubData(kind, (GLintptr)range->offset, (GLsizeiptr)range->size, data->bytes + range->offset);
}

static void write_texels(TexelFormat format, const uint8_t *bytes, size_t offset, size_t size) {
    for (size_t at = offset / format.bytes, end = (offset + size) / format.bytes; at < end;) {
        size_t left = QUOIN_DATA_WIDTH - at % QUOIN_DATA_WIDTH, count = end - at < left ? end - at : left;
        glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)(at % QUOIN_DATA_WIDTH), (GLint)(at / QUOIN_DATA_WIDTH), (GLsizei)count, 1,
                        format.channels, GL_UNSIGNED_INT, bytes + at * format.bytes);
        at += count;
    }
}

static void update_data(Renderer *self, int unit, const QuoinBuffer *data) {
    TexelFormat format = {GL_RGBA32UI, GL_RGBA_INTEGER, 16};
    if (unit == ORDER) format = (TexelFormat){GL_R32UI, GL_RED_INTEGER, 4};
    if (unit == PLACEMENTS) format = (TexelFormat){GL_RG32UI, GL_RG_INTEGER, 8};
    bind(unit, self->textures[unit]);
    if (data->size > self->data_room[unit]) {
        size_t row_bytes = QUOIN_DATA_WIDTH * format.bytes, rows = 2 * data->size / row_bytes + 1;
        self->data_room[unit] = rows * row_bytes;
        glTexImage2D(GL_TEXTURE_2D, 0, format.storage, QUOIN_DATA_WIDTH, (GLsizei)rows, 0, format.channels, GL_UNSIGNED_INT, NULL);
        write_texels(format, data->bytes, 0, data->size);
        return;
    }
    for (const QuoinRange *range = data->changes; range < data->changes + data->change_count; range++)
        write_texels(format, data->bytes, range->offset, range->size);
}

static void update_pages(Renderer *self, const QuoinFrame *frame) {
    uint32_t layers[2] = {frame->single_layers, frame->color_layers};
    GLsizei side = (GLsizei)frame->page_size;
    for (int unit = SINGLE_PAGES; unit <= COLOR_PAGES; unit++) {
        bind(unit, self->textures[unit]);
        if (self->page_size != frame->page_size || self->layers[unit] != layers[unit])
            glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, unit ? GL_RGBA8 : GL_R8, side, side, (GLsizei)layers[unit], 0,
                         unit ? GL_RGBA : GL_RED, GL_UNSIGNED_BYTE, NULL);
    }
    self->page_size = frame->page_size;
    memcpy(self->layers, layers, sizeof layers);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (const QuoinUpload *part = frame->uploads; part < frame->uploads + frame->upload_count; part++) {
        glActiveTexture(GL_TEXTURE0 + (part->channels == 1 ? SINGLE_PAGES : COLOR_PAGES));
        glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)part->stride);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, (GLint)part->x, (GLint)part->y, (GLint)part->layer, (GLsizei)part->width,
                        (GLsizei)part->height, 1, part->channels == 1 ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, part->texels);
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

/* Makes a sheet the target, at exactly this size. */
static void enter(Sheet *sheet, GLsizei width, GLsizei height) {
    if (!sheet->texture) {
        sheet->texture = new_texture(BATCH);
        glGenFramebuffers(1, &sheet->framebuffer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->framebuffer);
    if (sheet->width != width || sheet->height != height) {
        bind(BATCH, sheet->texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sheet->texture, 0);
        sheet->width = width;
        sheet->height = height;
    }
}

static void set_blend(uint32_t blend) {
    static const GLenum factors[][4] = {
        [QUOIN_BLEND_NORMAL] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [QUOIN_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
        [QUOIN_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [QUOIN_BLEND_SUBTRACT] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
        [QUOIN_BLEND_ERASE] = {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
    };
    const GLenum *own = factors[blend <= QUOIN_BLEND_ERASE ? blend : QUOIN_BLEND_NORMAL];
    glBlendEquationSeparate(blend == QUOIN_BLEND_SUBTRACT ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD, GL_FUNC_ADD);
    glBlendFuncSeparate(own[0], own[1], own[2], own[3]);
}

/* A material that has not been added draws as none does. */
static const Programs *programs_for(const Renderer *self, const char *material) {
    for (int index = 1; material && index < self->program_count; index++)
        if (strcmp(self->programs[index].material, material) == 0) return &self->programs[index];
    return &self->programs[0];
}

static void draw_batches(const Renderer *self, const QuoinFrame *frame, const QuoinPass *pass, bool is_upright) {
    bool has_tables = frame->order.size > 0;
    glViewport(0, 0, (GLsizei)pass->width, (GLsizei)pass->height);
    glBindVertexArray(has_tables ? self->no_layout : self->layout);
    glEnable(GL_BLEND);
    for (const QuoinBatch *batch = pass->batches; batch < pass->batches + pass->batch_count; batch++) {
        const Programs *programs = programs_for(self, batch->material);
        GLuint program = has_tables ? programs->from_tables : programs->from_vertices;
        glUseProgram(program);
        glUniform2f(glGetUniformLocation(program, "this_view.size"), (float)pass->width, (float)pass->height);
        glUniform1f(glGetUniformLocation(program, "this_view.seconds"), frame->seconds);
        glUniform1f(glGetUniformLocation(program, "upright_height"), is_upright ? (float)pass->height : 0);
        /* A game would bind its own texture for batch->slot here. */
        bind(BATCH, batch->sheet < 0 ? self->textures[BATCH] : self->sheets[batch->sheet].texture);
        set_blend(batch->blend);
        glDrawElements(GL_TRIANGLES, (GLsizei)batch->index_count, GL_UNSIGNED_INT,
                       (const void *)(batch->first_index * sizeof(uint32_t)));
    }
}

/* Across into the spare sheet, and down back again. */
static void draw_blurs(Renderer *self, const QuoinPass *pass, Sheet *sheet) {
    glUseProgram(self->blurs);
    glBindVertexArray(self->no_layout);
    glDisable(GL_BLEND);
    for (int axis = 0; axis < 2 && pass->blur_count > 0; axis++) {
        enter(axis ? sheet : &self->spare, sheet->width, sheet->height);
        bind(BATCH, axis ? self->spare.texture : sheet->texture);
        for (const QuoinBlur *blur = pass->blurs; blur < pass->blurs + pass->blur_count; blur++) {
            glVertexAttrib4f(0, (float)blur->x, (float)blur->y, (float)(blur->x + blur->width), (float)(blur->y + blur->height));
            glVertexAttrib1f(1, blur->deviation);
            glDrawArrays(GL_TRIANGLE_STRIP, 4 * axis, 4);
        }
    }
}

void renderer_draw(Renderer *self, const QuoinFrame *frame) {
    GLint target;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glBindVertexArray(self->layout);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffers[0]);
    update_buffer(GL_ARRAY_BUFFER, &self->buffer_room[0], &frame->vertices);
    update_buffer(GL_ELEMENT_ARRAY_BUFFER, &self->buffer_room[1], &frame->indices);
    const QuoinBuffer *data[] = {&frame->specs, &frame->clips, &frame->order, &frame->quads, &frame->brushes, &frame->placements};
    for (int unit = SPECS; unit <= PLACEMENTS; unit++) update_data(self, unit, data[unit - SPECS]);
    update_pages(self, frame);

    for (size_t index = 0; index < frame->pass_count; index++) {
        const QuoinPass *pass = &frame->passes[index];
        if (index + 1 == frame->pass_count) {
            glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)target);
            draw_batches(self, frame, pass, true);
        } else if (index < MOST_SHEETS) {
            static const float clear[4] = {0};
            enter(&self->sheets[index], (GLsizei)pass->width, (GLsizei)pass->height);
            glClearBufferfv(GL_COLOR, 0, clear);
            draw_batches(self, frame, pass, false);
            draw_blurs(self, pass, &self->sheets[index]);
        }
    }
}

void renderer_free(Renderer *self) {
    for (int index = 0; index <= MOST_SHEETS; index++) {
        const Sheet *sheet = index < MOST_SHEETS ? &self->sheets[index] : &self->spare;
        glDeleteTextures(1, &sheet->texture);
        glDeleteFramebuffers(1, &sheet->framebuffer);
    }
    glDeleteTextures(UNITS, self->textures);
    glDeleteBuffers(2, self->buffers);
    glDeleteVertexArrays(1, &self->layout);
    glDeleteVertexArrays(1, &self->no_layout);
    for (int index = 0; index < self->program_count; index++) {
        glDeleteProgram(self->programs[index].from_vertices);
        glDeleteProgram(self->programs[index].from_tables);
    }
    glDeleteProgram(self->blurs);
    free(self);
}

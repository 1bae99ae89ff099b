/* Runs a Quoin bundle with SDL2 and OpenGL 3.3. F5 loads the bundle again. With QUOIN_VERTICES set, it draws from vertices.
 * Given a file for it, it runs for ten seconds of the UI's time, saves the last frame there as RGB, and ends. */
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>

#include "quoin.h"
#include "renderer.h"

static uint32_t key_of(SDL_Keycode key) {
    switch (key) {
    case SDLK_UP: return QUOIN_KEY_UP;
    case SDLK_DOWN: return QUOIN_KEY_DOWN;
    case SDLK_LEFT: return QUOIN_KEY_LEFT;
    case SDLK_RIGHT: return QUOIN_KEY_RIGHT;
    case SDLK_TAB: return QUOIN_KEY_TAB;
    case SDLK_RETURN: return QUOIN_KEY_ENTER;
    case SDLK_ESCAPE: return QUOIN_KEY_ESCAPE;
    case SDLK_BACKSPACE: return QUOIN_KEY_BACKSPACE;
    case SDLK_DELETE: return QUOIN_KEY_DELETE;
    case SDLK_HOME: return QUOIN_KEY_HOME;
    case SDLK_END: return QUOIN_KEY_END;
    case SDLK_PAGEUP: return QUOIN_KEY_PAGE_UP;
    case SDLK_PAGEDOWN: return QUOIN_KEY_PAGE_DOWN;
    case SDLK_INSERT: return QUOIN_KEY_INSERT;
    case SDLK_LSHIFT:
    case SDLK_RSHIFT: return QUOIN_KEY_SHIFT;
    case SDLK_LCTRL:
    case SDLK_RCTRL: return QUOIN_KEY_CONTROL;
    case SDLK_LALT:
    case SDLK_RALT: return QUOIN_KEY_ALT;
    default: return key >= SDLK_F1 && key <= SDLK_F12 ? QUOIN_KEY_F1 + (uint32_t)(key - SDLK_F1) : (uint32_t)key;
    }
}

/* The letter or digit that a key has on a US keyboard, or 0. */
static uint32_t position_of(SDL_Scancode code) {
    return code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_0 ? (uint32_t) "abcdefghijklmnopqrstuvwxyz1234567890"[code - SDL_SCANCODE_A] : 0;
}

static void show_cursor(uint32_t cursor) {
    static const SDL_SystemCursor kinds[] = {
        [QUOIN_CURSOR_POINTER] = SDL_SYSTEM_CURSOR_HAND,     [QUOIN_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM,
        [QUOIN_CURSOR_GRAB] = SDL_SYSTEM_CURSOR_HAND,        [QUOIN_CURSOR_GRABBING] = SDL_SYSTEM_CURSOR_SIZEALL,
        [QUOIN_CURSOR_NOT_ALLOWED] = SDL_SYSTEM_CURSOR_NO,   [QUOIN_CURSOR_MOVE] = SDL_SYSTEM_CURSOR_SIZEALL,
        [QUOIN_CURSOR_EW_RESIZE] = SDL_SYSTEM_CURSOR_SIZEWE, [QUOIN_CURSOR_NS_RESIZE] = SDL_SYSTEM_CURSOR_SIZENS,
        [QUOIN_CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR, [QUOIN_CURSOR_WAIT] = SDL_SYSTEM_CURSOR_WAIT,
    };
    static SDL_Cursor *made[SDL_NUM_SYSTEM_CURSORS];
    SDL_SystemCursor kind = cursor < SDL_arraysize(kinds) ? kinds[cursor] : SDL_SYSTEM_CURSOR_ARROW;
    if (!made[kind]) made[kind] = SDL_CreateSystemCursor(kind);
    if (made[kind] && made[kind] != SDL_GetCursor()) SDL_SetCursor(made[kind]);
}

static int button_of(Uint8 button) {
    switch (button) {
    case SDL_CONTROLLER_BUTTON_DPAD_UP: return QUOIN_BUTTON_UP;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return QUOIN_BUTTON_DOWN;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return QUOIN_BUTTON_LEFT;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return QUOIN_BUTTON_RIGHT;
    case SDL_CONTROLLER_BUTTON_A: return QUOIN_BUTTON_SOUTH;
    case SDL_CONTROLLER_BUTTON_B: return QUOIN_BUTTON_EAST;
    case SDL_CONTROLLER_BUTTON_X: return QUOIN_BUTTON_WEST;
    case SDL_CONTROLLER_BUTTON_Y: return QUOIN_BUTTON_NORTH;
    case SDL_CONTROLLER_BUTTON_LEFTSHOULDER: return QUOIN_BUTTON_LEFT_SHOULDER;
    case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: return QUOIN_BUTTON_RIGHT_SHOULDER;
    case SDL_CONTROLLER_BUTTON_START: return QUOIN_BUTTON_START;
    default: return -1;
    }
}

static void pass_key(QuoinUi *ui, const SDL_KeyboardEvent *event) {
    bool has_ctrl = event->keysym.mod & KMOD_CTRL, is_down = event->state == SDL_PRESSED;
    uint32_t modifiers = (event->keysym.mod & KMOD_SHIFT ? QUOIN_MODIFIER_SHIFT : 0) |
                         (has_ctrl ? QUOIN_MODIFIER_COMMAND | QUOIN_MODIFIER_WORD : 0);
    uint32_t key = key_of(event->keysym.sym), position = position_of(event->keysym.scancode);
    quoin_modifiers(ui, modifiers);
    if (is_down && has_ctrl && (key < 128 ? key : position) == 'v') {
        char *text = SDL_GetClipboardText();
        quoin_text(ui, text);
        SDL_free(text);
    } else {
        quoin_key_at(ui, key, position, modifiers, is_down);
    }
}

/* A game would act on an event only if the function that it went to returned false. */
static void pass_input(QuoinUi *ui, const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION: quoin_pointer_moved(ui, (float)event->motion.x, (float)event->motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT || event->button.button == SDL_BUTTON_RIGHT)
            quoin_pointer_button(ui, event->button.button == SDL_BUTTON_RIGHT, event->button.state);
        else
            quoin_extra_button(ui, event->button.button == SDL_BUTTON_MIDDLE ? 3 : event->button.button, event->button.state);
        break;
    case SDL_MOUSEWHEEL: quoin_wheel(ui, 80.0f * (float)event->wheel.x, -80.0f * (float)event->wheel.y); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: pass_key(ui, &event->key); break;
    case SDL_TEXTINPUT: quoin_text(ui, event->text.text); break;
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (button_of(event->cbutton.button) >= 0)
            quoin_gamepad_button(ui, (uint32_t)button_of(event->cbutton.button), event->cbutton.state);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) quoin_pointer_left(ui);
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) quoin_interrupt(ui);
        break;
    default: break;
    }
}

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
    uint8_t *row = SDL_malloc((size_t)width * 3);
    bool is_saved = file && row && fprintf(file, "P6\n%d %d\n255\n", width, height) > 0;
    for (int y = height - 1; is_saved && y >= 0; y--) {
        glReadPixels(0, y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
        is_saved = fwrite(row, 3, (size_t)width, file) == (size_t)width;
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
            pass_input(ui, &event);
        }
        int width, height;
        Uint64 now = SDL_GetTicks64();
        SDL_GL_GetDrawableSize(window, &width, &height);
        quoin_update(ui, picture ? 2.5f * (count > 0) : (float)(now - last) / 1000, (uint32_t)width, (uint32_t)height);
        last = now;
        hear(ui);
        show_cursor(quoin_cursor(ui));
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
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("Quoin in C", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (!window || !SDL_GL_CreateContext(window)) {
        fprintf(stderr, "there is no window with OpenGL 3.3: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    Renderer *renderer = renderer_new();
    if (!renderer) return 1;
    bool is_well = run(window, renderer, ui, arguments[1], count > 4 ? arguments[4] : NULL);
    renderer_free(renderer);
    quoin_free(ui);
    SDL_Quit();
    return is_well ? 0 : 1;
}

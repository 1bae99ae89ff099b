/* SDL's events as Quoin's input. */
#include "quoin_sdl.h"

/* Pixels that one notch of the wheel scrolls. */
static const float WHEEL_STEP = 80;

static uint32_t key_of(SDL_Keycode key) {
    switch (key) {
    case SDLK_UP: return QUOIN_KEY_UP;
    case SDLK_DOWN: return QUOIN_KEY_DOWN;
    case SDLK_LEFT: return QUOIN_KEY_LEFT;
    case SDLK_RIGHT: return QUOIN_KEY_RIGHT;
    case SDLK_TAB: return QUOIN_KEY_TAB;
    case SDLK_KP_ENTER:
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
    case SDLK_CAPSLOCK: return QUOIN_KEY_CAPS_LOCK;
    default: break;
    }
    if (key >= SDLK_F1 && key <= SDLK_F12) return QUOIN_KEY_F1 + (uint32_t)(key - SDLK_F1);
    return key & SDLK_SCANCODE_MASK ? 0 : (uint32_t)key;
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
    case SDL_CONTROLLER_BUTTON_LEFTSTICK: return QUOIN_BUTTON_LEFT_STICK;
    case SDL_CONTROLLER_BUTTON_RIGHTSTICK: return QUOIN_BUTTON_RIGHT_STICK;
    case SDL_CONTROLLER_BUTTON_BACK: return QUOIN_BUTTON_SELECT;
    case SDL_CONTROLLER_BUTTON_START: return QUOIN_BUTTON_START;
    default: return -1;
    }
}

/* The window's pixels for each of its points, which is more than 1 on a dense display. */
static float density_of(SDL_Window *window) {
    int points, pixels;
    SDL_GetWindowSize(window, &points, NULL);
    SDL_Renderer *renderer = SDL_GetRenderer(window);
    if (!renderer || SDL_GetRendererOutputSize(renderer, &pixels, NULL) != 0) SDL_GL_GetDrawableSize(window, &pixels, NULL);
    return (float)pixels / (float)SDL_max(points, 1);
}

static bool pass_key(QuoinUi *ui, const SDL_KeyboardEvent *event) {
#ifdef __APPLE__
    bool has_command = event->keysym.mod & KMOD_GUI, has_word = event->keysym.mod & KMOD_ALT;
#else
    bool has_command = event->keysym.mod & KMOD_CTRL, has_word = has_command;
#endif
    uint32_t modifiers = (event->keysym.mod & KMOD_SHIFT ? QUOIN_MODIFIER_SHIFT : 0) |
                         (has_command ? QUOIN_MODIFIER_COMMAND : 0) | (has_word ? QUOIN_MODIFIER_WORD : 0);
    uint32_t key = key_of(event->keysym.sym), position = position_of(event->keysym.scancode);
    bool is_down = event->state == SDL_PRESSED;
    quoin_modifiers(ui, modifiers);
    if (is_down && has_command && (key < 128 ? key : position) == 'v') {
        char *text = SDL_GetClipboardText();
        bool is_taken = quoin_text(ui, text);
        SDL_free(text);
        return is_taken;
    }
    return quoin_key_at(ui, key, position, modifiers, is_down);
}

static bool pass_button(QuoinUi *ui, const SDL_MouseButtonEvent *event) {
    if (event->button == SDL_BUTTON_LEFT || event->button == SDL_BUTTON_RIGHT)
        return quoin_pointer_button(ui, event->button == SDL_BUTTON_RIGHT, event->state);
    return quoin_extra_button(ui, event->button == SDL_BUTTON_MIDDLE ? 3 : event->button, event->state);
}

static bool pass_touch(QuoinUi *ui, SDL_Window *window, uint32_t phase, const SDL_TouchFingerEvent *event) {
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    float density = density_of(window);
    return event->touchId != SDL_MOUSE_TOUCHID &&
           quoin_touch(ui, (uint64_t)event->fingerId, phase, event->x * (float)width * density, event->y * (float)height * density);
}

static bool pass_axis(QuoinUi *ui, const SDL_ControllerAxisEvent *event) {
    if (event->axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        static bool are_pulled[2];
        bool is_right = event->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT, is_pulled = event->value > SDL_JOYSTICK_AXIS_MAX / 2;
        if (are_pulled[is_right] == is_pulled) return false;
        are_pulled[is_right] = is_pulled;
        return quoin_gamepad_button(ui, is_right ? QUOIN_BUTTON_RIGHT_TRIGGER : QUOIN_BUTTON_LEFT_TRIGGER, is_pulled);
    }
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(event->which);
    bool is_right = event->axis >= SDL_CONTROLLER_AXIS_RIGHTX;
    float x = SDL_GameControllerGetAxis(pad, is_right ? SDL_CONTROLLER_AXIS_RIGHTX : SDL_CONTROLLER_AXIS_LEFTX);
    float y = SDL_GameControllerGetAxis(pad, is_right ? SDL_CONTROLLER_AXIS_RIGHTY : SDL_CONTROLLER_AXIS_LEFTY);
    return quoin_gamepad_stick(ui, is_right, x / SDL_JOYSTICK_AXIS_MAX, y / SDL_JOYSTICK_AXIS_MAX);
}

/* SDL counts an input method's caret in characters, and Quoin in bytes. */
static bool pass_composition(QuoinUi *ui, const SDL_TextEditingEvent *event) {
    size_t caret = 0;
    for (int before = event->start; before > 0 && event->text[caret]; before--)
        do caret++;
        while ((event->text[caret] & 0xc0) == 0x80);
    return quoin_compose(ui, event->text, caret);
}

bool quoin_sdl_input(QuoinUi *ui, SDL_Window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION:
        return event->motion.which != SDL_TOUCH_MOUSEID &&
               quoin_pointer_moved(ui, (float)event->motion.x * density_of(window), (float)event->motion.y * density_of(window));
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return event->button.which != SDL_TOUCH_MOUSEID && pass_button(ui, &event->button);
    case SDL_MOUSEWHEEL: return quoin_wheel(ui, WHEEL_STEP * event->wheel.preciseX, -WHEEL_STEP * event->wheel.preciseY);
    case SDL_FINGERDOWN: return pass_touch(ui, window, QUOIN_TOUCH_DOWN, &event->tfinger);
    case SDL_FINGERMOTION: return pass_touch(ui, window, QUOIN_TOUCH_MOVED, &event->tfinger);
    case SDL_FINGERUP: return pass_touch(ui, window, QUOIN_TOUCH_UP, &event->tfinger);
    case SDL_KEYDOWN:
    case SDL_KEYUP: return pass_key(ui, &event->key);
    case SDL_TEXTINPUT: return quoin_text(ui, event->text.text);
    case SDL_TEXTEDITING: return pass_composition(ui, &event->edit);
    case SDL_CONTROLLERAXISMOTION: return pass_axis(ui, &event->caxis);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return button_of(event->cbutton.button) >= 0 &&
               quoin_gamepad_button(ui, (uint32_t)button_of(event->cbutton.button), event->cbutton.state);
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) quoin_pointer_left(ui);
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) quoin_interrupt(ui);
        return false;
    default: return false;
    }
}

void quoin_sdl_follow(QuoinUi *ui, SDL_Window *window) {
    /* Off the UI, and away from its fields, the cursor and text input stay as the game sets them. */
    static bool had_cursor, had_caret;
    uint32_t cursor = quoin_cursor(ui);
    if (cursor != QUOIN_CURSOR_NONE || had_cursor) show_cursor(cursor);
    had_cursor = cursor != QUOIN_CURSOR_NONE;

    QuoinRect caret;
    bool has_caret = quoin_caret(ui, &caret);
    if (has_caret) {
        float density = density_of(window);
        SDL_Rect rect = {(int)(caret.x / density), (int)(caret.y / density), 1, (int)(caret.height / density)};
        SDL_SetTextInputRect(&rect);
    }
    if (has_caret && !had_caret) SDL_StartTextInput();
    if (had_caret && !has_caret) SDL_StopTextInput();
    had_caret = has_caret;
}

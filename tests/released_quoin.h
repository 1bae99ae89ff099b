/* Quoin's runtime. This file is generated from engine/capi/src.
 *
 * - Strings are UTF-8, and end in a zero.
 * - A function that fails returns false or NULL, and quoin_error says why. NULL for a UI or a string is such a failure.
 * - What a function returns belongs to the UI, and lasts until the next call on that, unless it says otherwise.
 * - A UI stays on the thread that loaded it.
 */

#ifndef QUOIN_H
#define QUOIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A control was clicked, tapped or pressed.
#define QUOIN_EVENT_CLICKED 1

// The player changed a widget's value.
#define QUOIN_EVENT_CHANGED 2

// Enter was pressed in a field, which holds `text`.
#define QUOIN_EVENT_SUBMITTED 3

// A link was followed, whose target is `text`.
#define QUOIN_EVENT_LINK 4

// Keys or a gamepad moved the focus.
#define QUOIN_EVENT_FOCUSED 5

// Back was pressed, and there was nothing to close.
#define QUOIN_EVENT_BACK 6

// An action opened the screen `name`.
#define QUOIN_EVENT_OPENED 7

// An action, or Back, closed the screen `name`.
#define QUOIN_EVENT_CLOSED 8

// The animation `name` has reached its end.
#define QUOIN_EVENT_ANIMATION_ENDED 9

// An action calls the function `text`, which no script defines.
#define QUOIN_EVENT_CALL 10

// `text` should go to the clipboard.
#define QUOIN_EVENT_COPY 11

// A gamepad pressed a field. Show the platform's keyboard.
#define QUOIN_EVENT_KEYBOARD_WANTED 12

// A script printed `text`, or failed with it.
#define QUOIN_EVENT_LOG 13

// Texels in a row of the spec and clip textures, as the supplied shaders read them.
#define QUOIN_DATA_WIDTH 1024

// Colour is premultiplied. The factors are those of the source and of the target: ONE, ONE_MINUS_SRC_ALPHA.
#define QUOIN_BLEND_NORMAL 0

// DST_COLOR, ONE_MINUS_SRC_ALPHA, keeping the target's alpha.
#define QUOIN_BLEND_MULTIPLY 1

// ONE, ONE_MINUS_SRC_COLOR, with alpha as in NORMAL.
#define QUOIN_BLEND_SCREEN 2

// The target less the source, keeping the target's alpha.
#define QUOIN_BLEND_SUBTRACT 3

// ZERO, ONE_MINUS_SRC_ALPHA.
#define QUOIN_BLEND_ERASE 4

#define QUOIN_SHADER_QUAD_VERTEX 0

#define QUOIN_SHADER_QUAD_FRAGMENT 1

#define QUOIN_SHADER_BLUR_VERTEX 2

#define QUOIN_SHADER_BLUR_FRAGMENT 3

// Keys that type nothing. Any other key is the code point of its character, in lower case.
#define QUOIN_KEY_UP 1114112

#define QUOIN_KEY_DOWN 1114113

#define QUOIN_KEY_LEFT 1114114

#define QUOIN_KEY_RIGHT 1114115

#define QUOIN_KEY_TAB 1114116

#define QUOIN_KEY_ENTER 1114117

#define QUOIN_KEY_ESCAPE 1114118

#define QUOIN_KEY_BACKSPACE 1114119

#define QUOIN_KEY_DELETE 1114120

#define QUOIN_KEY_HOME 1114121

#define QUOIN_KEY_END 1114122

#define QUOIN_KEY_PAGE_UP 1114123

#define QUOIN_KEY_PAGE_DOWN 1114124

// F2 to F24 follow it.
#define QUOIN_KEY_F1 1114369

#define QUOIN_MODIFIER_SHIFT 1

// Ctrl, or Cmd on macOS.
#define QUOIN_MODIFIER_COMMAND 2

// What moves a caret by words: Ctrl, or Option on macOS.
#define QUOIN_MODIFIER_WORD 4

#define QUOIN_BUTTON_UP 0

#define QUOIN_BUTTON_DOWN 1

#define QUOIN_BUTTON_LEFT 2

#define QUOIN_BUTTON_RIGHT 3

// It presses the control that has the focus.
#define QUOIN_BUTTON_SOUTH 4

// It goes back.
#define QUOIN_BUTTON_EAST 5

#define QUOIN_BUTTON_WEST 6

#define QUOIN_BUTTON_NORTH 7

#define QUOIN_BUTTON_LEFT_SHOULDER 8

#define QUOIN_BUTTON_RIGHT_SHOULDER 9

#define QUOIN_BUTTON_LEFT_TRIGGER 10

#define QUOIN_BUTTON_RIGHT_TRIGGER 11

#define QUOIN_BUTTON_START 12

#define QUOIN_BUTTON_SELECT 13

#define QUOIN_TOUCH_DOWN 0

#define QUOIN_TOUCH_MOVED 1

#define QUOIN_TOUCH_UP 2

#define QUOIN_TOUCH_CANCELLED 3

// A running user interface.
typedef struct QuoinUi QuoinUi;

// A rectangle of the target, in pixels from its top left corner.
typedef struct QuoinRect {
  float x;
  float y;
  float width;
  float height;
} QuoinRect;

// Answers a script's `game.call(name, ...)`. `arguments` is a JSON array. It returns JSON, or NULL for nil, which is
// read at once. It must call no function of Quoin's on the same UI.
typedef const char *(*QuoinCall)(void *user, const char *name, const char *arguments);

// Later versions may add kinds, and fields at the end. No string is NULL.
typedef struct QuoinEvent {
  // One of QUOIN_EVENT_*.
  uint32_t kind;
  // The element's name.
  const char *name;
  // The index of the item whose row it lies in, or -1.
  int64_t item;
  // What its kind says, or else the value if that is a text.
  const char *text;
  // The value as JSON.
  const char *value;
  // The value if it is a number, or 1 if it is true.
  double number;
} QuoinEvent;

// In bytes.
typedef struct QuoinRange {
  size_t offset;
  size_t size;
} QuoinRange;

// A whole buffer, and the parts of it that have changed since the frame before.
typedef struct QuoinBuffer {
  const uint8_t *bytes;
  size_t size;
  const struct QuoinRange *changes;
  size_t change_count;
} QuoinBuffer;

// A rectangle to copy into a layer of the R8 array, if it has one channel, or else of the RGBA8 array.
typedef struct QuoinUpload {
  uint32_t channels;
  uint32_t layer;
  uint32_t x;
  uint32_t y;
  uint32_t width;
  uint32_t height;
  // Texels from one of its rows to the next.
  uint32_t stride;
  // Its top left texel.
  const uint8_t *texels;
} QuoinUpload;

// One draw call.
typedef struct QuoinBatch {
  uint32_t first_index;
  uint32_t index_count;
  // One of QUOIN_BLEND_*.
  uint32_t blend;
  // The earlier pass whose sheet it samples, or -1.
  int32_t sheet;
  // The name of the game's texture that it samples, or NULL.
  const char *slot;
  // The name of the game's shader that it asks for, or NULL.
  const char *material;
} QuoinBatch;

// A Gaussian blur of a rectangle of a sheet.
typedef struct QuoinBlur {
  uint32_t x;
  uint32_t y;
  uint32_t width;
  uint32_t height;
  float deviation;
} QuoinBlur;

// Batches and then blurs. The last pass draws into the target, and any other into a transparent RGBA8 sheet of at least its size.
typedef struct QuoinPass {
  uint32_t width;
  uint32_t height;
  const struct QuoinBatch *batches;
  size_t batch_count;
  const struct QuoinBlur *blurs;
  size_t blur_count;
} QuoinPass;

// Later versions may add fields at the end.
typedef struct QuoinFrame {
  // Of QuoinVertex, and of 32-bit indices.
  struct QuoinBuffer vertices;
  struct QuoinBuffer indices;
  // Texels of four unsigned 32-bit channels, for two textures that are QUOIN_DATA_WIDTH wide.
  struct QuoinBuffer specs;
  struct QuoinBuffer clips;
  // The side of the two texture arrays, and the layers of each. When one of these changes, `uploads` has every page.
  uint32_t page_size;
  uint32_t single_layers;
  uint32_t color_layers;
  const struct QuoinUpload *uploads;
  size_t upload_count;
  const struct QuoinPass *passes;
  size_t pass_count;
} QuoinFrame;

// The fields are the vertex shader's attributes 0 to 8. `kinds` and `colors` stay integers, and `tint` is normalised.
typedef struct QuoinVertex {
  float position[3];
  float point[2];
  float size[3];
  uint32_t kinds[4];
  uint32_t colors[3];
  uint8_t tint[4];
  float radius[4];
  float shape[4];
  float source[4];
} QuoinVertex;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Loads the bytes of a .quoin file, which may be freed afterwards. No screen is open yet.
struct QuoinUi *quoin_load(const uint8_t *bytes, size_t size);

// Goes on with a new export, keeping the screens, the data, the focus and scrolling. If it fails, nothing has changed.
bool quoin_reload(struct QuoinUi *ui, const uint8_t *bytes, size_t size);

// NULL is ignored.
void quoin_free(struct QuoinUi *ui);

// Shows a screen in place of all that are open.
bool quoin_open(struct QuoinUi *ui, const char *screen);

// Shows a screen over those that are open.
bool quoin_push(struct QuoinUi *ui, const char *screen);

// Closes the top screen.
bool quoin_close(struct QuoinUi *ui);

// Sets how many pixels at each side lie outside the safe area.
bool quoin_set_safe_area(struct QuoinUi *ui, uint32_t top, uint32_t right, uint32_t bottom, uint32_t left);

// Sets the data at a path such as "player.health" to some JSON. The paths "@locale" and "@theme" switch those.
bool quoin_set_data(struct QuoinUi *ui, const char *path, const char *value);

// The same for a number.
bool quoin_set_number(struct QuoinUi *ui, const char *path, double value);

// The same for a text, which needs no quotes or escapes.
bool quoin_set_text(struct QuoinUi *ui, const char *path, const char *value);

// The data at a path, as JSON.
const char *quoin_data(struct QuoinUi *ui, const char *path);

// Sets a property such as "layout.gap", of the element with a name, to some JSON.
bool quoin_set_property(struct QuoinUi *ui, const char *element, const char *property, const char *value);

// Starts an animation that an element, or one around it, holds.
bool quoin_play(struct QuoinUi *ui, const char *element, const char *animation);

// Gives the focus to a control, or to the first one inside an element.
bool quoin_focus(struct QuoinUi *ui, const char *element);

// Where an element lay at the last update.
bool quoin_element_rect(struct QuoinUi *ui, const char *element, struct QuoinRect *out);

// Where the caret is. It returns false while no field takes text, which is when to turn the input method off.
bool quoin_caret(struct QuoinUi *ui, struct QuoinRect *out);

// Sets what answers scripts' calls. With NULL they return nil.
bool quoin_on_call(struct QuoinUi *ui, QuoinCall call, void *user);

// Hands some JSON to each script's `game.on(event, ...)` at the next update.
bool quoin_send(struct QuoinUi *ui, const char *event, const char *value);

// Moves the clock, runs the scripts, and brings the screens up to date for a size in pixels. Events of the update before are dropped.
bool quoin_update(struct QuoinUi *ui,
                  float seconds,
                  uint32_t width,
                  uint32_t height);

// Whether time would change anything. A game that sleeps until there is input must not while this holds.
bool quoin_is_animating(struct QuoinUi *ui);

// What is wrong with the open screens, one to a line.
const char *quoin_problems(struct QuoinUi *ui);

// The next event of the last update, or NULL after the last. It lasts until this is called again.
const struct QuoinEvent *quoin_next_event(struct QuoinUi *ui);

// What to draw, as of the last update. With `everything`, as after a lost context, all of it counts as changed.
const struct QuoinFrame *quoin_frame(struct QuoinUi *ui, bool everything);

// One of QUOIN_SHADER_* in GLSL 3.30, or NULL for any other number. It lasts for ever.
const char *quoin_glsl(uint32_t shader);

// Why the last call that failed on this thread did. It lasts until the next one fails.
const char *quoin_error(void);

// This and the input functions after it return whether the UI took the input, which the game should then ignore.
// Places are pixels from the target's top left corner.
bool quoin_pointer_moved(struct QuoinUi *ui, float x, float y);

// The pointer has left the window.
bool quoin_pointer_left(struct QuoinUi *ui);

// One of the pointer's two buttons.
bool quoin_pointer_button(struct QuoinUi *ui, bool is_secondary, bool is_down);

// Asks to see this many pixels further right and down.
bool quoin_wheel(struct QuoinUi *ui, float x, float y);

// `phase` is one of QUOIN_TOUCH_*.
bool quoin_touch(struct QuoinUi *ui, uint64_t finger, uint32_t phase, float x, float y);

// `modifiers` is a sum of QUOIN_MODIFIER_*. What a key types goes to quoin_text as well.
bool quoin_key(struct QuoinUi *ui, uint32_t code, uint32_t modifiers, bool is_down);

// Text that was typed, pasted or committed by an input method.
bool quoin_text(struct QuoinUi *ui, const char *typed);

// What an input method has so far, with its caret in bytes.
bool quoin_compose(struct QuoinUi *ui, const char *composed, size_t caret);

// `code` is one of QUOIN_BUTTON_*.
bool quoin_gamepad_button(struct QuoinUi *ui, uint32_t code, bool is_down);

// From -1 to 1, with y down. The left stick moves the focus, and the right one scrolls.
bool quoin_gamepad_stick(struct QuoinUi *ui, bool is_right, float x, float y);

// The window has lost the focus, so all that was held is let go.
bool quoin_interrupt(struct QuoinUi *ui);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* QUOIN_H */

/* Quoin's runtime. This file is generated from engine/capi/src.
 *
 * - Strings are UTF-8, and end in a zero.
 * - A function that fails returns false or NULL, and quoin_error says why. NULL for a UI or a string is such a failure.
 *   Where false, 0 or NULL is also an answer, quoin_failed tells the two apart.
 * - What a function returns belongs to the UI, and lasts until the next call on that, unless it says otherwise.
 * - A QuoinElement or a QuoinPath belongs to the UI that gave it, and 0 is none. An element's handle fails once the element
 *   has gone, and never comes to mean another. A path's lasts as long as the UI.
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

// An action or a script opened the screen `name`.
#define QUOIN_EVENT_OPENED 7

// An action, a script or Back closed the screen `name`.
#define QUOIN_EVENT_CLOSED 8

// The animation `name` of the element `text` has reached its end.
#define QUOIN_EVENT_ANIMATION_ENDED 9

// An action calls the function `text`, which no script defines.
#define QUOIN_EVENT_CALL 10

// `text` should go to the clipboard.
#define QUOIN_EVENT_COPY 11

// A finger or a gamepad pressed a field that holds `text`. Show the platform's keyboard. `value` is an object with
// "password", "number" and "multiline".
#define QUOIN_EVENT_KEYBOARD_WANTED 12

// A script printed `text`, or failed with it.
#define QUOIN_EVENT_LOG 13

// The element was dropped on `target`, or on nothing. `value` is an object with the data's paths "from" and "to", and
// "over_ui", which is false over the game's world.
#define QUOIN_EVENT_DROPPED 14

// The element asks for the sound `text`. quoin_sound has its file, if any.
#define QUOIN_EVENT_SOUND 15

// Texels in a row of the integer textures, as the supplied shaders read them.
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

// QUOIN_SHADER_QUAD_FRAGMENT with one more sampler, `block_pages`, for a game that calls quoin_set_bc7.
#define QUOIN_SHADER_QUAD_FRAGMENT_BC7 4

// In place of QUOIN_SHADER_QUAD_VERTEX, for a game that calls quoin_set_tables. It has no attributes.
#define QUOIN_SHADER_TABLE_VERTEX 5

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

#define QUOIN_KEY_INSERT 1114125

// These four matter only to a key capture, a prompt or a shortcut that names them.
#define QUOIN_KEY_SHIFT 1114126

#define QUOIN_KEY_CONTROL 1114127

#define QUOIN_KEY_ALT 1114128

#define QUOIN_KEY_CAPS_LOCK 1114129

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

#define QUOIN_BUTTON_LEFT_STICK 14

#define QUOIN_BUTTON_RIGHT_STICK 15

// The mouse is not on the UI, so the cursor is the game's to choose.
#define QUOIN_CURSOR_NONE 0

#define QUOIN_CURSOR_DEFAULT 1

#define QUOIN_CURSOR_POINTER 2

#define QUOIN_CURSOR_TEXT 3

#define QUOIN_CURSOR_GRAB 4

#define QUOIN_CURSOR_GRABBING 5

#define QUOIN_CURSOR_NOT_ALLOWED 6

#define QUOIN_CURSOR_MOVE 7

#define QUOIN_CURSOR_EW_RESIZE 8

#define QUOIN_CURSOR_NS_RESIZE 9

#define QUOIN_CURSOR_CROSSHAIR 10

#define QUOIN_CURSOR_HELP 11

#define QUOIN_CURSOR_WAIT 12

#define QUOIN_TOUCH_DOWN 0

#define QUOIN_TOUCH_MOVED 1

#define QUOIN_TOUCH_UP 2

#define QUOIN_TOUCH_CANCELLED 3

// The version of this header. A library works with a program that was compiled against its own or any earlier one.
#define QUOIN_VERSION 2

#define QUOIN_FEATURE_LUA 1

#define QUOIN_FEATURE_SVG 2

// Line breaks between the words of Thai, Lao, Khmer and Burmese.
#define QUOIN_FEATURE_DICTIONARIES 4

// A copy of what one frame has changed. It belongs to no UI, and may go to any thread.
typedef struct QuoinChanges QuoinChanges;

// Keeps a UI's buffers on a render thread. Any one thread at a time may use it.
typedef struct QuoinMirror QuoinMirror;

// The images and glyphs of a screen, on their way to the pool. Any one thread at a time may use it.
typedef struct QuoinPreload QuoinPreload;

// A running user interface.
typedef struct QuoinUi QuoinUi;

// A rectangle of the target, in pixels from its top left corner.
typedef struct QuoinRect {
  float x;
  float y;
  float width;
  float height;
} QuoinRect;

// An element of an open screen. A row's handle stays with its item, wherever that moves in its list.
typedef uint64_t QuoinElement;

// How far a list or a scroll area is scrolled, in the lengths of the design.
typedef struct QuoinScroll {
  double x;
  double y;
  // The greatest offsets.
  double range_x;
  double range_y;
  // The index of the first item in view, or -1.
  int64_t first_item;
} QuoinScroll;

// Pixels from the target's top left corner.
typedef struct QuoinPoint {
  float x;
  float y;
} QuoinPoint;

// The screen, the element and the item that an event names. All of it is empty, 0 or -1 if it names none.
typedef struct QuoinSource {
  const char *screen;
  QuoinElement element;
  const char *id;
  const char *name;
  // In a row: the list's path in the data, the item's index as of the update, and the item's key as JSON.
  const char *list;
  int64_t item;
  const char *key;
} QuoinSource;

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
  // Where it comes from.
  struct QuoinSource source;
  // What a drop was on.
  struct QuoinSource target;
  // For a call, what happened, such as "click".
  const char *trigger;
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
  // After quoin_set_bc7: the layers of a third array, in BC7, whose side is `page_size` rounded down to a multiple of 4.
  uint32_t bc7_layers;
  // What to copy into that. Each has 0 channels, and its `texels` are blocks, in rows of `4 * stride` bytes.
  const struct QuoinUpload *bc7_uploads;
  size_t bc7_upload_count;
  // After quoin_set_tables, these take the place of `vertices`. They are texels for textures that are QUOIN_DATA_WIDTH
  // wide: R32UI for `order`, RG32UI for `placements`, and RGBA32UI for the others. Only this version's shader can read them.
  struct QuoinBuffer order;
  struct QuoinBuffer quads;
  struct QuoinBuffer brushes;
  struct QuoinBuffer placements;
  // Whether anything differs from the frame before. If nothing does, only a slot or a material can change the picture.
  bool is_changed;
  // The UI's clock, for materials.
  float seconds;
} QuoinFrame;

// Where the UI's picture lies in a game's world: its top left corner, and from there to its top right and its bottom left.
typedef struct QuoinWorldQuad {
  float corner[3];
  float across[3];
  float down[3];
} QuoinWorldQuad;

// A ray in the same space, such as the camera's through the mouse, or a controller's.
typedef struct QuoinRay {
  float origin[3];
  float direction[3];
} QuoinRay;

// A rectangle of premultiplied RGBA to copy into a texture.
typedef struct QuoinSimpleUpload {
  // The texture's number. They count up from 0: make one when it is first named. Its size and filter never change.
  uint32_t texture;
  // Its width and height.
  uint32_t side;
  // Whether it holds pixel art, and takes the nearest filter in place of the linear one.
  bool is_nearest;
  uint32_t x;
  uint32_t y;
  uint32_t width;
  uint32_t height;
  // Bytes from one row of the rectangle to the next.
  uint32_t pitch;
  // Its top left pixel.
  const uint8_t *pixels;
} QuoinSimpleUpload;

// One draw call. Its triangles wind both ways.
typedef struct QuoinSimpleCall {
  uint32_t first_index;
  uint32_t index_count;
  // The texture that it samples, unless it has a slot.
  uint32_t texture;
  // One of QUOIN_BLEND_*.
  uint32_t blend;
  // The left, top, width and height outside which it must not draw.
  uint32_t scissor[4];
  // The name of the game's own texture that it samples, or NULL.
  const char *slot;
} QuoinSimpleCall;

// Later versions may add fields at the end.
typedef struct QuoinSimpleFrame {
  // Of QuoinSimpleVertex, and of 32-bit indices.
  struct QuoinBuffer vertices;
  struct QuoinBuffer indices;
  const struct QuoinSimpleUpload *uploads;
  size_t upload_count;
  const struct QuoinSimpleCall *calls;
  size_t call_count;
  // Whether anything differs from the frame before. If nothing does, only a slot can change the picture.
  bool is_changed;
} QuoinSimpleFrame;

// A path into the data.
typedef uint32_t QuoinPath;

// Answers a script's `game.call(name, ...)`. `arguments` is a JSON array. It returns JSON, or NULL for nil, which is
// read at once. It must call no function of Quoin's on the same UI, or on one that shares its pages.
typedef const char *(*QuoinCall)(void *user, const char *name, const char *arguments);

// Later versions may add fields at the end.
typedef struct QuoinStats {
  // What the last update takes to draw with Quoin's shader.
  uint32_t draw_calls;
  uint32_t quads;
  // The bytes of the pool's texture arrays, and what they may take.
  uint64_t pool_bytes;
  uint64_t pool_budget;
  // These are totals since the UI was loaded.
  uint64_t glyphs_rasterised;
  uint64_t entries_evicted;
  uint64_t runs_shaped;
  uint64_t layout_steps;
  uint64_t elements_placed;
  uint64_t elements_painted;
} QuoinStats;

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

// A corner of a simple triangle, laid out as SDL2's SDL_Vertex. What is drawn is its colour times the texture.
typedef struct QuoinSimpleVertex {
  // Pixels from the target's top left corner.
  float x;
  float y;
  // Red, green, blue and alpha, premultiplied.
  uint8_t color[4];
  // From 0 to 1, with the texture's first row at 0.
  float u;
  float v;
} QuoinSimpleVertex;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Each element that a screen reader should present, parents first and in reading order, as a JSON array. An entry has
// "element" and "parent", which are handles, and "role", "label", "description", "value", "range", "checked",
// "disabled", "focused", "live" and "bounds".
const char *quoin_accessible(struct QuoinUi *ui);

// A number that changes whenever those may have.
uint32_t quoin_revision(struct QuoinUi *ui);

// Adds an image under a name that elements and the data can give, such as "avatars/7", or replaces the one that is
// there. It joins the pool, and so the screen's one draw call. The pixels are RGBA with straight alpha, from the top
// row down, with `stride` bytes from one row to the next. They may be freed afterwards.
bool quoin_add_pixels(struct QuoinUi *ui,
                      const char *name,
                      const uint8_t *pixels,
                      uint32_t width,
                      uint32_t height,
                      size_t stride);

// The same from the bytes of a PNG or a JPEG, or of an SVG whose name ends in ".svg".
bool quoin_add_image(struct QuoinUi *ui, const char *name, const uint8_t *bytes, size_t size);

// The same from a file.
bool quoin_add_image_file(struct QuoinUi *ui, const char *name, const char *path);

// Takes back an image that was added. Any of the bundle's that it replaced is there again.
bool quoin_remove_image(struct QuoinUi *ui, const char *name);

// Adds a TTF, OTF, TTC, WOFF or WOFF2 font to the end of a font group, where it draws the characters that the others
// lack. The name is yours to choose.
bool quoin_add_font(struct QuoinUi *ui, const char *group, const char *name, const uint8_t *bytes, size_t size);

// The same from a file, such as one of the system's.
bool quoin_add_font_file(struct QuoinUi *ui, const char *group, const char *name, const char *path);

// Takes a font that was added out of each group.
bool quoin_remove_font(struct QuoinUi *ui, const char *name);

// Lays another bundle over those that the UI has, as for a mod or an expansion. What it holds takes the place of
// anything of the same name, and open screens follow. The name is yours to choose. If it fails, nothing has changed.
bool quoin_add_bundle(struct QuoinUi *ui, const char *name, const uint8_t *bytes, size_t size);

// The same from a file, which stays open.
bool quoin_add_bundle_file(struct QuoinUi *ui, const char *name, const char *path);

// Takes such a bundle away again. It fails while a screen that only this has is open.
bool quoin_remove_bundle(struct QuoinUi *ui, const char *name);

// Loads the bytes of a .quoin file, which may be freed afterwards. No screen is open yet.
struct QuoinUi *quoin_load(const uint8_t *bytes, size_t size);

// Opens a .quoin file. Its pages stay on disk until a screen needs them, so the file stays open.
struct QuoinUi *quoin_load_file(const char *path);

// Goes on with a new export, keeping the screens, the data, the focus and scrolling. If it fails, nothing has changed.
bool quoin_reload(struct QuoinUi *ui, const uint8_t *bytes, size_t size);

// The same from a file.
bool quoin_reload_file(struct QuoinUi *ui, const char *path);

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

// Sets the data at a path such as "player.health" to some JSON. The paths "@locale", "@theme", "@scale",
// "@reduced_motion", "@game_speed", "@device" and "@gamepad" switch those.
bool quoin_set_data(struct QuoinUi *ui, const char *path, const char *value);

// The same for a number. One with no fraction counts as that whole number.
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

// The contents of a sound's WAV or Ogg file, with their size, or NULL if it has none. They last until the UI is reloaded or freed.
const uint8_t *quoin_sound(struct QuoinUi *ui,
                           const char *name,
                           size_t *size);

// Moves the clock, runs the scripts, and brings the screens up to date for a size in pixels. Events of the update before are dropped.
bool quoin_update(struct QuoinUi *ui,
                  float seconds,
                  uint32_t width,
                  uint32_t height);

// Whether time would change anything. A game that sleeps until there is input must not while this holds.
bool quoin_is_animating(struct QuoinUi *ui);

// What is wrong with the open screens, one to a line.
const char *quoin_problems(struct QuoinUi *ui);

// The element with a name, on the top screen that has one.
QuoinElement quoin_find(struct QuoinUi *ui, const char *name);

// The same inside one element, such as a row.
QuoinElement quoin_find_in(struct QuoinUi *ui, QuoinElement top, const char *name);

// Whether the element is still there.
bool quoin_element_exists(struct QuoinUi *ui, QuoinElement element);

// Sets a property such as "layout.gap" to some JSON.
bool quoin_element_set(struct QuoinUi *ui, QuoinElement element, const char *property, const char *value);

// A property's present value, as JSON.
const char *quoin_element_get(struct QuoinUi *ui, QuoinElement element, const char *property);

// Shows or hides it, with any entrance or exit that it has.
bool quoin_element_show(struct QuoinUi *ui, QuoinElement element, bool is_visible);

// Where it lay at the last update.
bool quoin_element_bounds(struct QuoinUi *ui, QuoinElement element, struct QuoinRect *out);

// Starts an animation that it, or an element around it, holds.
bool quoin_element_play(struct QuoinUi *ui, QuoinElement element, const char *animation);

// Gives the focus to it, or to the first control inside it.
bool quoin_element_focus(struct QuoinUi *ui, QuoinElement element);

// Presses a control, as a click would.
bool quoin_element_click(struct QuoinUi *ui, QuoinElement element);

// The present index of the item whose row it lies in, or -1.
int64_t quoin_element_item(struct QuoinUi *ui, QuoinElement element);

// The row of an item, in the element whose "items" is bound. A list keeps only the rows in view past the next update.
QuoinElement quoin_row(struct QuoinUi *ui, QuoinElement list, size_t index);

// How far a list or a scroll area was scrolled at the last update.
bool quoin_scroll(struct QuoinUi *ui, QuoinElement scroller, struct QuoinScroll *out);

// Scrolls to an offset at once, as far as it goes. INFINITY is the end.
bool quoin_set_scroll(struct QuoinUi *ui, QuoinElement scroller, double x, double y);

// Scrolls no further than it takes to show an item's row.
bool quoin_show_item(struct QuoinUi *ui, QuoinElement list, size_t index);

// Has each of `count` elements sit on its point, as its "follow" says. A point that is NAN takes its element out of
// sight. With NULL for the points, they go back to where layout puts them. It stops at the first that has gone.
bool quoin_set_points(struct QuoinUi *ui, const QuoinElement *elements, const struct QuoinPoint *points, size_t count);

// The same for the rows of an element whose "items" is bound. `count` is the list's length.
bool quoin_set_row_points(struct QuoinUi *ui, QuoinElement list, const struct QuoinPoint *points, size_t count);

// Whether a text in it has letters still to appear.
bool quoin_is_typing(struct QuoinUi *ui, QuoinElement element);

// Shows the rest of each such text, and returns whether there was any.
bool quoin_skip_typing(struct QuoinUi *ui, QuoinElement element);

// Has an emitter of particles give off its burst.
bool quoin_burst(struct QuoinUi *ui, QuoinElement emitter);

// The next event of the last update, or NULL after the last. It lasts until this is called again.
const struct QuoinEvent *quoin_next_event(struct QuoinUi *ui);

// What to draw, as of the last update. With `everything`, as after a lost context, all of it counts as changed.
const struct QuoinFrame *quoin_frame(struct QuoinUi *ui, bool everything);

// Says whether the game draws with QUOIN_SHADER_TABLE_VERTEX. A frame then has tables in place of vertices, and an element
// that moves changes 56 bytes of them, however much it holds. After a change, all of the next frame counts as changed.
bool quoin_set_tables(struct QuoinUi *ui,
                      bool gives_tables);

// One of QUOIN_SHADER_* in GLSL 3.30, or NULL for any other number. It lasts for ever.
const char *quoin_glsl(uint32_t shader);

// The same in GLSL ES 3.00, for OpenGL ES 3 and WebGL2.
const char *quoin_glsl_es(uint32_t shader);

// The fragment shader for a batch that names a material. `material` is GLSL that defines
// `vec4 material_v1(Surface surface)`, and a compiler's line numbers are its own. The shader has the uniforms of
// QUOIN_SHADER_QUAD_FRAGMENT_BC7, and `this_view.seconds`. It lasts until this thread calls this again.
const char *quoin_glsl_material(const char *material, bool is_es);

// Why the last call that failed on this thread did. It lasts until the next one fails.
const char *quoin_error(void);

// Whether the last call on this thread failed. That tells a failure from a false, a 0 or a NULL that is an answer, as
// when the UI has not taken an input. quoin_error and this leave it as it is.
bool quoin_failed(void);

// This and the input functions after it return whether the UI took the input, which the game should then ignore.
// quoin_failed tells a failure from an input that was not taken.
// Places are pixels from the target's top left corner.
bool quoin_pointer_moved(struct QuoinUi *ui, float x, float y);

// Moves the pointer to where a ray meets a UI that is shown in the world. If it misses that plane, the pointer has left.
bool quoin_pointer_ray(struct QuoinUi *ui,
                       const struct QuoinWorldQuad *quad,
                       const struct QuoinRay *ray);

// The pointer has left the window.
bool quoin_pointer_left(struct QuoinUi *ui);

// One of the pointer's two buttons.
bool quoin_pointer_button(struct QuoinUi *ui, bool is_secondary, bool is_down);

// A further button of the mouse: 3 is the middle one, and 4 and 5 are at the side. Only a key capture acts on it.
bool quoin_extra_button(struct QuoinUi *ui, uint8_t number, bool is_down);

// Asks to see this many pixels further right and down.
bool quoin_wheel(struct QuoinUi *ui, float x, float y);

// `phase` is one of QUOIN_TOUCH_*.
bool quoin_touch(struct QuoinUi *ui, uint64_t finger, uint32_t phase, float x, float y);

// `modifiers` is a sum of QUOIN_MODIFIER_*. What a key types goes to quoin_text as well.
bool quoin_key(struct QuoinUi *ui, uint32_t code, uint32_t modifiers, bool is_down);

// The same for a host that also knows what the key is on a US keyboard. With that, shortcuts work under any layout:
// a key that types no Latin letter or digit goes by its position. Either code may be 0.
bool quoin_key_at(struct QuoinUi *ui, uint32_t code, uint32_t position, uint32_t modifiers, bool is_down);

// These QUOIN_MODIFIER_* are now held. A click goes by them, as when Shift extends a selection.
bool quoin_modifiers(struct QuoinUi *ui, uint32_t modifiers);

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

// The QUOIN_CURSOR_* to show.
uint32_t quoin_cursor(struct QuoinUi *ui);

// In place of quoin_frame: a copy of what that would change, to give to quoin_mirror_frame.
struct QuoinChanges *quoin_copy_frame(struct QuoinUi *ui, bool everything);

// The same in place of quoin_simple_frame, for quoin_mirror_simple_frame.
struct QuoinChanges *quoin_copy_simple_frame(struct QuoinUi *ui, bool everything);

// Frees a copy that no mirror will get. The next has to be one of everything. NULL is ignored.
void quoin_changes_free(struct QuoinChanges *changes);

// A mirror for one UI.
struct QuoinMirror *quoin_mirror_new(void);

// NULL is ignored.
void quoin_mirror_free(struct QuoinMirror *mirror);

// Takes over a copy from quoin_copy_frame, and returns the frame that quoin_frame would have. That lasts until the
// mirror's next call. It has to get every copy, in order.
const struct QuoinFrame *quoin_mirror_frame(struct QuoinMirror *mirror, struct QuoinChanges *changes);

// The same for a copy from quoin_copy_simple_frame.
const struct QuoinSimpleFrame *quoin_mirror_simple_frame(struct QuoinMirror *mirror, struct QuoinChanges *changes);

// The handle for a path such as "party.2.health", which is the same each time. The data need have nothing there yet.
QuoinPath quoin_path(struct QuoinUi *ui, const char *path);

// Sets the data at a path to some JSON.
bool quoin_path_set(struct QuoinUi *ui, QuoinPath path, const char *value);

// The same for a number.
bool quoin_path_set_number(struct QuoinUi *ui, QuoinPath path, double value);

// The same for a text, which needs no quotes or escapes.
bool quoin_path_set_text(struct QuoinUi *ui, QuoinPath path, const char *value);

// Sets each of `count` paths to its number. It stops at the first that fails.
bool quoin_set_numbers(struct QuoinUi *ui, const QuoinPath *paths, const double *values, size_t count);

// Sets one field, such as "health", in each item of a list. `count` is the list's length. It stops at the first that fails.
bool quoin_list_set_numbers(struct QuoinUi *ui,
                            QuoinPath list,
                            const char *field,
                            const double *values,
                            size_t count);

// The number of items in a list, or -1 if the data has no list there.
int64_t quoin_list_length(struct QuoinUi *ui, QuoinPath list);

// Puts an item, given as JSON, before the one at `index`. With the list's length, that is at its end.
bool quoin_list_insert(struct QuoinUi *ui, QuoinPath list, size_t index, const char *item);

// Adds an item at the end. Where the data has nothing, that starts a list.
bool quoin_list_push(struct QuoinUi *ui, QuoinPath list, const char *item);

// Takes one item out.
bool quoin_list_remove(struct QuoinUi *ui, QuoinPath list, size_t index);

// Moves one item, so that its index is `to` afterwards.
bool quoin_list_move(struct QuoinUi *ui, QuoinPath list, size_t from, size_t to);

// Sets what answers scripts' calls. With NULL they return nil.
bool quoin_on_call(struct QuoinUi *ui, QuoinCall call, void *user);

// Hands some JSON to each script's `game.on(event, ...)` at the next update.
bool quoin_send(struct QuoinUi *ui, const char *event, const char *value);

// Makes another UI with all that this one has loaded, and no screen open, as for split screen. Free them in any order.
//
// They share fonts and pages, and are drawn from the same textures: each upload comes once, in whichever frame is asked
// for first. So update all of them, and then draw each. What one returns lasts until the next call on any of them.
struct QuoinUi *quoin_share(struct QuoinUi *ui);

// What to draw, as of the last update, for an engine with no shader of Quoin's. Take the uploads of every frame that
// you ask for. With `everything`, as after a lost context, all of it counts as changed.
const struct QuoinSimpleFrame *quoin_simple_frame(struct QuoinUi *ui, bool everything);

// The QUOIN_VERSION that the library was built with.
uint32_t quoin_version(void);

// The sum of the QUOIN_FEATURE_* that it was built with.
uint32_t quoin_features(void);

// What the screen costs.
const struct QuoinStats *quoin_stats(struct QuoinUi *ui);

// The name of the top screen, or "".
const char *quoin_screen(struct QuoinUi *ui);

// The present locale.
const char *quoin_locale(struct QuoinUi *ui);

// Switches to the bundle's locale that is nearest to a tag such as "de-DE" or "pt_BR". It fails if none is near.
bool quoin_set_locale(struct QuoinUi *ui, const char *locale);

// What the bundle has, as a JSON object with "name", "reference_size", and lists of "screens", "locales", "themes" and
// "font_groups".
const char *quoin_contents(struct QuoinUi *ui);

// Adds an element, spelled in JSON as in a screen's file, before a parent's child at `index`, or with SIZE_MAX after
// the last. It may have children, and be an instance of a component. Each id must be new to the screen.
QuoinElement quoin_element_add(struct QuoinUi *ui, QuoinElement parent, size_t index, const char *element);

// Shows a screen that is given as JSON over those that are open, and returns its root.
QuoinElement quoin_push_tree(struct QuoinUi *ui, const char *root);

// Removes an element and all inside it, after any exit that it has.
bool quoin_element_remove(struct QuoinUi *ui, QuoinElement element);

// Moves an element to a parent on the same screen, before its child at `index`, or with SIZE_MAX after the last.
bool quoin_element_move(struct QuoinUi *ui, QuoinElement element, QuoinElement parent, size_t index);

// The root of the top screen, or 0.
QuoinElement quoin_root(struct QuoinUi *ui);

// An element's parent, or 0 for a root.
QuoinElement quoin_element_parent(struct QuoinUi *ui, QuoinElement element);

// An element's child, counted from the back, or 0 past the last.
QuoinElement quoin_element_child(struct QuoinUi *ui, QuoinElement element, size_t index);

// The name that events and quoin_find know an element by.
const char *quoin_element_name(struct QuoinUi *ui, QuoinElement element);

// What a click on a pixel would reach: a control, or else the element in front that stops the pointer. With 0, the
// pointer is on the game's own picture.
QuoinElement quoin_hit_test(struct QuoinUi *ui, float x, float y);

// The control that has the focus, or 0.
QuoinElement quoin_focused(struct QuoinUi *ui);

// Stops an animation where it is.
bool quoin_element_stop(struct QuoinUi *ui, QuoinElement element, const char *animation);

// Sets the bytes that the texture arrays may take, at first 64 MiB. What is on screen may pass that.
bool quoin_set_pool_budget(struct QuoinUi *ui, uint64_t bytes);

// Frees each glyph and image that no element draws, and the pages that this empties.
bool quoin_free_unused(struct QuoinUi *ui);

// Repacks the pool over the next updates, each of which moves about this many texels.
bool quoin_defragment(struct QuoinUi *ui, uint64_t texels_per_update);

// Says whether the game draws a frame's BC7 pages. At first it does not, and compressed images come decoded.
bool quoin_set_bc7(struct QuoinUi *ui, bool is_drawn);

// Loads a screen's images and glyphs over the next updates, one image or a few glyphs in each.
bool quoin_preload_gradually(struct QuoinUi *ui, const char *screen);

// Whether that has work left.
bool quoin_is_preloading(struct QuoinUi *ui);

// Finds what a screen would draw if it opened now. The result is yours, to give to quoin_take_preloaded.
struct QuoinPreload *quoin_preload(struct QuoinUi *ui, const char *screen);

// Decodes one image, or makes a few glyphs, on any thread. Returns whether there is more to do.
bool quoin_preload_step(struct QuoinPreload *preload);

// Moves what a preload has made into the pool, and frees the preload. With NULL for the UI, it only frees that.
bool quoin_take_preloaded(struct QuoinUi *ui, struct QuoinPreload *preload);

// Sets the data at a path to true or false.
bool quoin_set_bool(struct QuoinUi *ui, const char *path, bool value);

// The same by a path's handle.
bool quoin_path_set_bool(struct QuoinUi *ui, QuoinPath path, bool value);

// Reads the number at a path. This and the other typed getters fail on a value of another type.
bool quoin_path_get_number(struct QuoinUi *ui, QuoinPath path, double *out);

// The same for true or false.
bool quoin_path_get_bool(struct QuoinUi *ui, QuoinPath path, bool *out);

// The text at a path, with no quotes or escapes.
const char *quoin_path_get_text(struct QuoinUi *ui, QuoinPath path);

// Sets a property such as "opacity" to a number. Setting a widget's "value" also sets the data that it is bound to.
bool quoin_element_set_number(struct QuoinUi *ui, QuoinElement element, const char *property, double value);

// The same for true or false, as for "disabled".
bool quoin_element_set_bool(struct QuoinUi *ui, QuoinElement element, const char *property, bool value);

// The same for a text, as for "text" or "image". It needs no quotes or escapes.
bool quoin_element_set_text(struct QuoinUi *ui, QuoinElement element, const char *property, const char *value);

// The same for a colour, as for "fill", written 0xRRGGBBAA.
bool quoin_element_set_color(struct QuoinUi *ui, QuoinElement element, const char *property, uint32_t rgba);

// Moves, scales and turns an element, in the lengths of the design and in degrees. That causes no layout.
bool quoin_element_set_transform(struct QuoinUi *ui,
                                 QuoinElement element,
                                 float x,
                                 float y,
                                 float scale,
                                 float degrees);

// Reads a property that is a number now.
bool quoin_element_get_number(struct QuoinUi *ui, QuoinElement element, const char *property, double *out);

// The same for true or false.
bool quoin_element_get_bool(struct QuoinUi *ui, QuoinElement element, const char *property, bool *out);

// The same for a colour, as 0xRRGGBBAA.
bool quoin_element_get_color(struct QuoinUi *ui, QuoinElement element, const char *property, uint32_t *out);

// The same for a text, such as a field's "value".
const char *quoin_element_get_text(struct QuoinUi *ui, QuoinElement element, const char *property);

// What an element said at the last update, in the present locale and with its placeholders filled in.
const char *quoin_element_shown_text(struct QuoinUi *ui, QuoinElement element);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* QUOIN_H */

// Generated from engine/capi/include/quoin.h, which has the comments.

export const EVENT_CLICKED = 1;
export const EVENT_CHANGED = 2;
export const EVENT_SUBMITTED = 3;
export const EVENT_LINK = 4;
export const EVENT_FOCUSED = 5;
export const EVENT_BACK = 6;
export const EVENT_OPENED = 7;
export const EVENT_CLOSED = 8;
export const EVENT_ANIMATION_ENDED = 9;
export const EVENT_CALL = 10;
export const EVENT_COPY = 11;
export const EVENT_KEYBOARD_WANTED = 12;
export const EVENT_LOG = 13;
export const EVENT_DROPPED = 14;
export const EVENT_SOUND = 15;
export const DATA_WIDTH = 1024;
export const BLEND_NORMAL = 0;
export const BLEND_MULTIPLY = 1;
export const BLEND_SCREEN = 2;
export const BLEND_SUBTRACT = 3;
export const BLEND_ERASE = 4;
export const SHADER_QUAD_VERTEX = 0;
export const SHADER_QUAD_FRAGMENT = 1;
export const SHADER_BLUR_VERTEX = 2;
export const SHADER_BLUR_FRAGMENT = 3;
export const SHADER_QUAD_FRAGMENT_BC7 = 4;
export const SHADER_TABLE_VERTEX = 5;
export const KEY_UP = 1114112;
export const KEY_DOWN = 1114113;
export const KEY_LEFT = 1114114;
export const KEY_RIGHT = 1114115;
export const KEY_TAB = 1114116;
export const KEY_ENTER = 1114117;
export const KEY_ESCAPE = 1114118;
export const KEY_BACKSPACE = 1114119;
export const KEY_DELETE = 1114120;
export const KEY_HOME = 1114121;
export const KEY_END = 1114122;
export const KEY_PAGE_UP = 1114123;
export const KEY_PAGE_DOWN = 1114124;
export const KEY_INSERT = 1114125;
export const KEY_SHIFT = 1114126;
export const KEY_CONTROL = 1114127;
export const KEY_ALT = 1114128;
export const KEY_CAPS_LOCK = 1114129;
export const KEY_F1 = 1114369;
export const MODIFIER_SHIFT = 1;
export const MODIFIER_COMMAND = 2;
export const MODIFIER_WORD = 4;
export const BUTTON_UP = 0;
export const BUTTON_DOWN = 1;
export const BUTTON_LEFT = 2;
export const BUTTON_RIGHT = 3;
export const BUTTON_SOUTH = 4;
export const BUTTON_EAST = 5;
export const BUTTON_WEST = 6;
export const BUTTON_NORTH = 7;
export const BUTTON_LEFT_SHOULDER = 8;
export const BUTTON_RIGHT_SHOULDER = 9;
export const BUTTON_LEFT_TRIGGER = 10;
export const BUTTON_RIGHT_TRIGGER = 11;
export const BUTTON_START = 12;
export const BUTTON_SELECT = 13;
export const BUTTON_LEFT_STICK = 14;
export const BUTTON_RIGHT_STICK = 15;
export const CURSOR_NONE = 0;
export const CURSOR_DEFAULT = 1;
export const CURSOR_POINTER = 2;
export const CURSOR_TEXT = 3;
export const CURSOR_GRAB = 4;
export const CURSOR_GRABBING = 5;
export const CURSOR_NOT_ALLOWED = 6;
export const CURSOR_MOVE = 7;
export const CURSOR_EW_RESIZE = 8;
export const CURSOR_NS_RESIZE = 9;
export const CURSOR_CROSSHAIR = 10;
export const CURSOR_HELP = 11;
export const CURSOR_WAIT = 12;
export const TOUCH_DOWN = 0;
export const TOUCH_MOVED = 1;
export const TOUCH_UP = 2;
export const TOUCH_CANCELLED = 3;
export const VERSION = 2;
export const FEATURE_LUA = 1;
export const FEATURE_SVG = 2;
export const FEATURE_DICTIONARIES = 4;

export const QuoinRect = {
  size: 16,
  read: (view: DataView, at: number) => ({
    x: view.getFloat32(at + 0, true),
    y: view.getFloat32(at + 4, true),
    width: view.getFloat32(at + 8, true),
    height: view.getFloat32(at + 12, true),
  }),
};
export type QuoinRect = ReturnType<typeof QuoinRect.read>;

export const QuoinScroll = {
  size: 40,
  read: (view: DataView, at: number) => ({
    x: view.getFloat64(at + 0, true),
    y: view.getFloat64(at + 8, true),
    range_x: view.getFloat64(at + 16, true),
    range_y: view.getFloat64(at + 24, true),
    first_item: view.getBigInt64(at + 32, true),
  }),
};
export type QuoinScroll = ReturnType<typeof QuoinScroll.read>;

export const QuoinSource = {
  size: 48,
  read: (view: DataView, at: number) => ({
    screen: view.getUint32(at + 0, true),
    element: view.getBigUint64(at + 8, true),
    id: view.getUint32(at + 16, true),
    name: view.getUint32(at + 20, true),
    list: view.getUint32(at + 24, true),
    item: view.getBigInt64(at + 32, true),
    key: view.getUint32(at + 40, true),
  }),
};
export type QuoinSource = ReturnType<typeof QuoinSource.read>;

export const QuoinEvent = {
  size: 136,
  read: (view: DataView, at: number) => ({
    kind: view.getUint32(at + 0, true),
    name: view.getUint32(at + 4, true),
    item: view.getBigInt64(at + 8, true),
    text: view.getUint32(at + 16, true),
    value: view.getUint32(at + 20, true),
    number: view.getFloat64(at + 24, true),
    source: QuoinSource.read(view, at + 32),
    target: QuoinSource.read(view, at + 80),
    trigger: view.getUint32(at + 128, true),
  }),
};
export type QuoinEvent = ReturnType<typeof QuoinEvent.read>;

export const QuoinRange = {
  size: 8,
  read: (view: DataView, at: number) => ({
    offset: view.getUint32(at + 0, true),
    size: view.getUint32(at + 4, true),
  }),
};
export type QuoinRange = ReturnType<typeof QuoinRange.read>;

export const QuoinBuffer = {
  size: 16,
  read: (view: DataView, at: number) => ({
    bytes: view.getUint32(at + 0, true),
    size: view.getUint32(at + 4, true),
    changes: view.getUint32(at + 8, true),
    change_count: view.getUint32(at + 12, true),
  }),
};
export type QuoinBuffer = ReturnType<typeof QuoinBuffer.read>;

export const QuoinUpload = {
  size: 32,
  read: (view: DataView, at: number) => ({
    channels: view.getUint32(at + 0, true),
    layer: view.getUint32(at + 4, true),
    x: view.getUint32(at + 8, true),
    y: view.getUint32(at + 12, true),
    width: view.getUint32(at + 16, true),
    height: view.getUint32(at + 20, true),
    stride: view.getUint32(at + 24, true),
    texels: view.getUint32(at + 28, true),
  }),
};
export type QuoinUpload = ReturnType<typeof QuoinUpload.read>;

export const QuoinBatch = {
  size: 24,
  read: (view: DataView, at: number) => ({
    first_index: view.getUint32(at + 0, true),
    index_count: view.getUint32(at + 4, true),
    blend: view.getUint32(at + 8, true),
    sheet: view.getInt32(at + 12, true),
    slot: view.getUint32(at + 16, true),
    material: view.getUint32(at + 20, true),
  }),
};
export type QuoinBatch = ReturnType<typeof QuoinBatch.read>;

export const QuoinBlur = {
  size: 20,
  read: (view: DataView, at: number) => ({
    x: view.getUint32(at + 0, true),
    y: view.getUint32(at + 4, true),
    width: view.getUint32(at + 8, true),
    height: view.getUint32(at + 12, true),
    deviation: view.getFloat32(at + 16, true),
  }),
};
export type QuoinBlur = ReturnType<typeof QuoinBlur.read>;

export const QuoinPass = {
  size: 24,
  read: (view: DataView, at: number) => ({
    width: view.getUint32(at + 0, true),
    height: view.getUint32(at + 4, true),
    batches: view.getUint32(at + 8, true),
    batch_count: view.getUint32(at + 12, true),
    blurs: view.getUint32(at + 16, true),
    blur_count: view.getUint32(at + 20, true),
  }),
};
export type QuoinPass = ReturnType<typeof QuoinPass.read>;

export const QuoinFrame = {
  size: 176,
  read: (view: DataView, at: number) => ({
    vertices: QuoinBuffer.read(view, at + 0),
    indices: QuoinBuffer.read(view, at + 16),
    specs: QuoinBuffer.read(view, at + 32),
    clips: QuoinBuffer.read(view, at + 48),
    page_size: view.getUint32(at + 64, true),
    single_layers: view.getUint32(at + 68, true),
    color_layers: view.getUint32(at + 72, true),
    uploads: view.getUint32(at + 76, true),
    upload_count: view.getUint32(at + 80, true),
    passes: view.getUint32(at + 84, true),
    pass_count: view.getUint32(at + 88, true),
    bc7_layers: view.getUint32(at + 92, true),
    bc7_uploads: view.getUint32(at + 96, true),
    bc7_upload_count: view.getUint32(at + 100, true),
    order: QuoinBuffer.read(view, at + 104),
    quads: QuoinBuffer.read(view, at + 120),
    brushes: QuoinBuffer.read(view, at + 136),
    placements: QuoinBuffer.read(view, at + 152),
    is_changed: view.getUint8(at + 168) !== 0,
    seconds: view.getFloat32(at + 172, true),
  }),
};
export type QuoinFrame = ReturnType<typeof QuoinFrame.read>;

export const QuoinStats = {
  size: 72,
  read: (view: DataView, at: number) => ({
    draw_calls: view.getUint32(at + 0, true),
    quads: view.getUint32(at + 4, true),
    pool_bytes: view.getBigUint64(at + 8, true),
    pool_budget: view.getBigUint64(at + 16, true),
    glyphs_rasterised: view.getBigUint64(at + 24, true),
    entries_evicted: view.getBigUint64(at + 32, true),
    runs_shaped: view.getBigUint64(at + 40, true),
    layout_steps: view.getBigUint64(at + 48, true),
    elements_placed: view.getBigUint64(at + 56, true),
    elements_painted: view.getBigUint64(at + 64, true),
  }),
};
export type QuoinStats = ReturnType<typeof QuoinStats.read>;

export interface Functions {
  quoin_accessible: (ui: number) => number;
  quoin_revision: (ui: number) => number;
  quoin_add_pixels: (ui: number, name: number, pixels: number, width: number, height: number, stride: number) => number;
  quoin_add_image: (ui: number, name: number, bytes: number, size: number) => number;
  quoin_add_image_file: (ui: number, name: number, path: number) => number;
  quoin_remove_image: (ui: number, name: number) => number;
  quoin_add_font: (ui: number, group: number, name: number, bytes: number, size: number) => number;
  quoin_add_font_file: (ui: number, group: number, name: number, path: number) => number;
  quoin_remove_font: (ui: number, name: number) => number;
  quoin_add_bundle: (ui: number, name: number, bytes: number, size: number) => number;
  quoin_add_bundle_file: (ui: number, name: number, path: number) => number;
  quoin_remove_bundle: (ui: number, name: number) => number;
  quoin_load: (bytes: number, size: number) => number;
  quoin_load_file: (path: number) => number;
  quoin_reload: (ui: number, bytes: number, size: number) => number;
  quoin_reload_file: (ui: number, path: number) => number;
  quoin_free: (ui: number) => void;
  quoin_open: (ui: number, screen: number) => number;
  quoin_push: (ui: number, screen: number) => number;
  quoin_close: (ui: number) => number;
  quoin_set_safe_area: (ui: number, top: number, right: number, bottom: number, left: number) => number;
  quoin_set_data: (ui: number, path: number, value: number) => number;
  quoin_set_number: (ui: number, path: number, value: number) => number;
  quoin_set_text: (ui: number, path: number, value: number) => number;
  quoin_data: (ui: number, path: number) => number;
  quoin_set_property: (ui: number, element: number, property: number, value: number) => number;
  quoin_play: (ui: number, element: number, animation: number) => number;
  quoin_focus: (ui: number, element: number) => number;
  quoin_element_rect: (ui: number, element: number, out: number) => number;
  quoin_caret: (ui: number, out: number) => number;
  quoin_sound: (ui: number, name: number, size: number) => number;
  quoin_update: (ui: number, seconds: number, width: number, height: number) => number;
  quoin_is_animating: (ui: number) => number;
  quoin_problems: (ui: number) => number;
  quoin_find: (ui: number, name: number) => bigint;
  quoin_find_in: (ui: number, top: bigint, name: number) => bigint;
  quoin_element_exists: (ui: number, element: bigint) => number;
  quoin_element_set: (ui: number, element: bigint, property: number, value: number) => number;
  quoin_element_get: (ui: number, element: bigint, property: number) => number;
  quoin_element_show: (ui: number, element: bigint, is_visible: boolean) => number;
  quoin_element_bounds: (ui: number, element: bigint, out: number) => number;
  quoin_element_play: (ui: number, element: bigint, animation: number) => number;
  quoin_element_focus: (ui: number, element: bigint) => number;
  quoin_element_click: (ui: number, element: bigint) => number;
  quoin_element_item: (ui: number, element: bigint) => bigint;
  quoin_row: (ui: number, list: bigint, index: number) => bigint;
  quoin_scroll: (ui: number, scroller: bigint, out: number) => number;
  quoin_set_scroll: (ui: number, scroller: bigint, x: number, y: number) => number;
  quoin_show_item: (ui: number, list: bigint, index: number) => number;
  quoin_set_points: (ui: number, elements: number, points: number, count: number) => number;
  quoin_set_row_points: (ui: number, list: bigint, points: number, count: number) => number;
  quoin_is_typing: (ui: number, element: bigint) => number;
  quoin_skip_typing: (ui: number, element: bigint) => number;
  quoin_burst: (ui: number, emitter: bigint) => number;
  quoin_next_event: (ui: number) => number;
  quoin_frame: (ui: number, everything: boolean) => number;
  quoin_set_tables: (ui: number, gives_tables: boolean) => number;
  quoin_glsl: (shader: number) => number;
  quoin_glsl_es: (shader: number) => number;
  quoin_glsl_material: (material: number, is_es: boolean) => number;
  quoin_error: () => number;
  quoin_failed: () => number;
  quoin_pointer_moved: (ui: number, x: number, y: number) => number;
  quoin_pointer_ray: (ui: number, quad: number, ray: number) => number;
  quoin_pointer_left: (ui: number) => number;
  quoin_pointer_button: (ui: number, is_secondary: boolean, is_down: boolean) => number;
  quoin_extra_button: (ui: number, number: number, is_down: boolean) => number;
  quoin_wheel: (ui: number, x: number, y: number) => number;
  quoin_touch: (ui: number, finger: bigint, phase: number, x: number, y: number) => number;
  quoin_key: (ui: number, code: number, modifiers: number, is_down: boolean) => number;
  quoin_key_at: (ui: number, code: number, position: number, modifiers: number, is_down: boolean) => number;
  quoin_modifiers: (ui: number, modifiers: number) => number;
  quoin_text: (ui: number, typed: number) => number;
  quoin_compose: (ui: number, composed: number, caret: number) => number;
  quoin_gamepad_button: (ui: number, code: number, is_down: boolean) => number;
  quoin_gamepad_stick: (ui: number, is_right: boolean, x: number, y: number) => number;
  quoin_interrupt: (ui: number) => number;
  quoin_cursor: (ui: number) => number;
  quoin_copy_frame: (ui: number, everything: boolean) => number;
  quoin_copy_simple_frame: (ui: number, everything: boolean) => number;
  quoin_changes_free: (changes: number) => void;
  quoin_mirror_new: () => number;
  quoin_mirror_free: (mirror: number) => void;
  quoin_mirror_frame: (mirror: number, changes: number) => number;
  quoin_mirror_simple_frame: (mirror: number, changes: number) => number;
  quoin_path: (ui: number, path: number) => number;
  quoin_path_set: (ui: number, path: number, value: number) => number;
  quoin_path_set_number: (ui: number, path: number, value: number) => number;
  quoin_path_set_text: (ui: number, path: number, value: number) => number;
  quoin_set_numbers: (ui: number, paths: number, values: number, count: number) => number;
  quoin_list_set_numbers: (ui: number, list: number, field: number, values: number, count: number) => number;
  quoin_list_length: (ui: number, list: number) => bigint;
  quoin_list_insert: (ui: number, list: number, index: number, item: number) => number;
  quoin_list_push: (ui: number, list: number, item: number) => number;
  quoin_list_remove: (ui: number, list: number, index: number) => number;
  quoin_list_move: (ui: number, list: number, from: number, to: number) => number;
  quoin_on_call: (ui: number, call: number, user: number) => number;
  quoin_send: (ui: number, event: number, value: number) => number;
  quoin_share: (ui: number) => number;
  quoin_simple_frame: (ui: number, everything: boolean) => number;
  quoin_version: () => number;
  quoin_features: () => number;
  quoin_stats: (ui: number) => number;
  quoin_screen: (ui: number) => number;
  quoin_locale: (ui: number) => number;
  quoin_set_locale: (ui: number, locale: number) => number;
  quoin_contents: (ui: number) => number;
  quoin_element_add: (ui: number, parent: bigint, index: number, element: number) => bigint;
  quoin_push_tree: (ui: number, root: number) => bigint;
  quoin_element_remove: (ui: number, element: bigint) => number;
  quoin_element_move: (ui: number, element: bigint, parent: bigint, index: number) => number;
  quoin_root: (ui: number) => bigint;
  quoin_element_parent: (ui: number, element: bigint) => bigint;
  quoin_element_child: (ui: number, element: bigint, index: number) => bigint;
  quoin_element_name: (ui: number, element: bigint) => number;
  quoin_hit_test: (ui: number, x: number, y: number) => bigint;
  quoin_focused: (ui: number) => bigint;
  quoin_element_stop: (ui: number, element: bigint, animation: number) => number;
  quoin_set_pool_budget: (ui: number, bytes: bigint) => number;
  quoin_free_unused: (ui: number) => number;
  quoin_defragment: (ui: number, texels_per_update: bigint) => number;
  quoin_set_bc7: (ui: number, is_drawn: boolean) => number;
  quoin_preload_gradually: (ui: number, screen: number) => number;
  quoin_is_preloading: (ui: number) => number;
  quoin_preload: (ui: number, screen: number) => number;
  quoin_preload_step: (preload: number) => number;
  quoin_take_preloaded: (ui: number, preload: number) => number;
  quoin_set_bool: (ui: number, path: number, value: boolean) => number;
  quoin_path_set_bool: (ui: number, path: number, value: boolean) => number;
  quoin_path_get_number: (ui: number, path: number, out: number) => number;
  quoin_path_get_bool: (ui: number, path: number, out: number) => number;
  quoin_path_get_text: (ui: number, path: number) => number;
  quoin_element_set_number: (ui: number, element: bigint, property: number, value: number) => number;
  quoin_element_set_bool: (ui: number, element: bigint, property: number, value: boolean) => number;
  quoin_element_set_text: (ui: number, element: bigint, property: number, value: number) => number;
  quoin_element_set_color: (ui: number, element: bigint, property: number, rgba: number) => number;
  quoin_element_set_transform: (ui: number, element: bigint, x: number, y: number, scale: number, degrees: number) => number;
  quoin_element_get_number: (ui: number, element: bigint, property: number, out: number) => number;
  quoin_element_get_bool: (ui: number, element: bigint, property: number, out: number) => number;
  quoin_element_get_color: (ui: number, element: bigint, property: number, out: number) => number;
  quoin_element_get_text: (ui: number, element: bigint, property: number) => number;
  quoin_element_shown_text: (ui: number, element: bigint) => number;
}

-- LÖVE's callbacks as a UI's input. Each returns whether the UI took it, in which case the game should ignore it.

local library = require((...):match("^(.*)%.input$") .. ".library")
local utf8 = require("utf8")
local C, checked = library.C, library.checked

local WHEEL_STEP = 80

local KEYS = {
  space = 32,
  ["return"] = C.QUOIN_KEY_ENTER,
  kpenter = C.QUOIN_KEY_ENTER,
  pageup = C.QUOIN_KEY_PAGE_UP,
  pagedown = C.QUOIN_KEY_PAGE_DOWN,
  capslock = C.QUOIN_KEY_CAPS_LOCK,
}
for name in ("up down left right tab escape backspace delete home end insert"):gmatch("%S+") do
  KEYS[name] = C["QUOIN_KEY_" .. name:upper()]
end
for name, key in pairs({ shift = C.QUOIN_KEY_SHIFT, ctrl = C.QUOIN_KEY_CONTROL, alt = C.QUOIN_KEY_ALT }) do
  KEYS["l" .. name], KEYS["r" .. name] = key, key
end
for number = 1, 24 do
  KEYS["f" .. number] = C.QUOIN_KEY_F1 + number - 1
end

local BUTTONS = {
  dpup = C.QUOIN_BUTTON_UP,
  dpdown = C.QUOIN_BUTTON_DOWN,
  dpleft = C.QUOIN_BUTTON_LEFT,
  dpright = C.QUOIN_BUTTON_RIGHT,
  a = C.QUOIN_BUTTON_SOUTH,
  b = C.QUOIN_BUTTON_EAST,
  x = C.QUOIN_BUTTON_WEST,
  y = C.QUOIN_BUTTON_NORTH,
  leftshoulder = C.QUOIN_BUTTON_LEFT_SHOULDER,
  rightshoulder = C.QUOIN_BUTTON_RIGHT_SHOULDER,
  triggerleft = C.QUOIN_BUTTON_LEFT_TRIGGER,
  triggerright = C.QUOIN_BUTTON_RIGHT_TRIGGER,
  leftstick = C.QUOIN_BUTTON_LEFT_STICK,
  rightstick = C.QUOIN_BUTTON_RIGHT_STICK,
  start = C.QUOIN_BUTTON_START,
  back = C.QUOIN_BUTTON_SELECT,
}

---@class quoin.Input
---@field pointer any the QuoinUi, for any function of quoin.h
---@field private fingers table<any, integer>
---@field private next_finger integer
---@field private pulled table<string, boolean>
local Input = {}

---@param name string
---@return integer
local function code_of(name)
  return KEYS[name] or (utf8.len(name) == 1 and utf8.codepoint(name)) or 0
end

---@param ui quoin.Input
---@param key string
---@param scancode string
---@param is_down boolean
---@return boolean
local function pass_key(ui, key, scancode, is_down)
  local is_apple, is_held = love.system.getOS() == "OS X", love.keyboard.isDown
  ---@diagnostic disable-next-line: param-type-mismatch -- The checker's list of keys lacks lgui and rgui.
  local has_command = is_apple and is_held("lgui", "rgui") or not is_apple and is_held("lctrl", "rctrl")
  local has_word = is_apple and is_held("lalt", "ralt") or not is_apple and has_command
  local modifiers = (is_held("lshift", "rshift") and C.QUOIN_MODIFIER_SHIFT or 0)
    + (has_command and C.QUOIN_MODIFIER_COMMAND or 0)
    + (has_word and C.QUOIN_MODIFIER_WORD or 0)
  C.quoin_modifiers(ui.pointer, modifiers)
  if is_down and has_command and (#key == 1 and key or scancode) == "v" then
    return C.quoin_text(ui.pointer, love.system.getClipboardText())
  end
  return C.quoin_key_at(ui.pointer, code_of(key), code_of(scancode), modifiers, is_down)
end

---@param ui quoin.Input
---@param button integer
---@param is_down boolean
---@return boolean
local function pass_button(ui, button, is_down)
  if button > 2 then
    return C.quoin_extra_button(ui.pointer, button, is_down)
  end
  return C.quoin_pointer_button(ui.pointer, button == 2, is_down)
end

---@param x number
---@param y number
---@param is_touch boolean?
---@return boolean
function Input:mousemoved(x, y, _, _, is_touch)
  return not is_touch and checked(C.quoin_pointer_moved(self.pointer, love.window.toPixels(x, y)))
end

---@param x number
---@param y number
---@param button integer
---@param is_touch boolean?
---@return boolean
function Input:mousepressed(x, y, button, is_touch)
  self:mousemoved(x, y, 0, 0, is_touch)
  return not is_touch and checked(pass_button(self, button, true))
end

---@param button integer
---@param is_touch boolean?
---@return boolean
function Input:mousereleased(_, _, button, is_touch)
  return not is_touch and checked(pass_button(self, button, false))
end

---@param x number
---@param y number
---@return boolean
function Input:wheelmoved(x, y)
  return checked(C.quoin_wheel(self.pointer, WHEEL_STEP * x, -WHEEL_STEP * y))
end

---@param is_inside boolean
---@return boolean
function Input:mousefocus(is_inside)
  if not is_inside then
    C.quoin_pointer_left(self.pointer)
  end
  return false
end

---@param has_focus boolean
---@return boolean
function Input:focus(has_focus)
  if not has_focus then
    C.quoin_interrupt(self.pointer)
  end
  return false
end

---@param key string
---@param scancode string
---@return boolean
function Input:keypressed(key, scancode)
  return checked(pass_key(self, key, scancode or key, true))
end

---@param key string
---@param scancode string
---@return boolean
function Input:keyreleased(key, scancode)
  return checked(pass_key(self, key, scancode or key, false))
end

---@param text string
---@return boolean
function Input:textinput(text)
  return checked(C.quoin_text(self.pointer, text))
end

---@param text string
---@param start integer
---@return boolean
function Input:textedited(text, start)
  return checked(C.quoin_compose(self.pointer, text, (utf8.offset(text, start + 1) or #text + 1) - 1))
end

---@param id any
---@param x number
---@param y number
---@return boolean
function Input:touchpressed(id, x, y)
  self.fingers[id], self.next_finger = self.next_finger, self.next_finger + 1
  return checked(C.quoin_touch(self.pointer, self.fingers[id], C.QUOIN_TOUCH_DOWN, love.window.toPixels(x, y)))
end

---@param id any
---@param x number
---@param y number
---@return boolean
function Input:touchmoved(id, x, y)
  return checked(C.quoin_touch(self.pointer, self.fingers[id] or 0, C.QUOIN_TOUCH_MOVED, love.window.toPixels(x, y)))
end

---@param id any
---@return boolean
function Input:touchreleased(id)
  local finger = self.fingers[id] or 0
  self.fingers[id] = nil
  return checked(C.quoin_touch(self.pointer, finger, C.QUOIN_TOUCH_UP, 0, 0))
end

---@param button string
---@return boolean
function Input:gamepadpressed(_, button)
  return BUTTONS[button] ~= nil and checked(C.quoin_gamepad_button(self.pointer, BUTTONS[button], true))
end

---@param button string
---@return boolean
function Input:gamepadreleased(_, button)
  return BUTTONS[button] ~= nil and checked(C.quoin_gamepad_button(self.pointer, BUTTONS[button], false))
end

---@param joystick love.Joystick
---@param axis string
---@param value number
---@return boolean
function Input:gamepadaxis(joystick, axis, value)
  if BUTTONS[axis] then
    local was_pulled = self.pulled[axis] or false
    self.pulled[axis] = value > 0.5
    return was_pulled ~= self.pulled[axis] and C.quoin_gamepad_button(self.pointer, BUTTONS[axis], self.pulled[axis])
  end
  local side = axis:sub(1, -2)
  local x, y = joystick:getGamepadAxis(side .. "x"), joystick:getGamepadAxis(side .. "y")
  return checked(C.quoin_gamepad_stick(self.pointer, side == "right", x, y))
end

return Input

-- Which frame gets the mouse and the keys, by Frame UI's rules. Quoin's own input only draws the hover and edits text.

local methods, owns, by_id, run = FrameUi.methods, FrameUi.owns, FrameUi.by_id, FrameUi.run
local is_true, property = FrameUi.is_true, FrameUi.property
local root = self

-- By Quoin's numbers for the buttons: what OnClick gets, and what OnMouseDown gets.
local BUTTON_NAMES = { "LEFT", "RIGHT", "MIDDLE", "BUTTON4", "BUTTON5" }
local BUTTON_BITS = { 1, 2, 4, 8, 16 }
local KEYS = { tab = "OnTabPressed", enter = "OnEnterPressed", space = "OnSpacePressed", escape = "OnEscapePressed" }
-- Pixels of the screen that start a drag, and that Quoin's hosts give for a notch of the wheel.
local DRAG_DISTANCE, NOTCH = 16, 80

-- Where the mouse is, in pixels of the screen.
local mouse = Point()
---@type Frame?, Frame?
local hovered, captured = nil, nil
-- For each button that is down: the frame that got it, where that was, and whether it has started a drag.
---@type table<integer, { frame: Frame, start: table, is_dragging: boolean? }>
local presses = {}
-- Notches that a touchpad has turned, and that are not yet a whole one.
local wheel_rest = 0
-- The frame that had the keys when each went down.
---@type table<string, Frame?>
local key_holders = {}
-- When the left button last came up.
---@type number?
local released_at

function GetCursorPosition()
  local across, down = ui.scale()
  return Point(mouse.x / across, mouse.y / down)
end

-- Whether a frame and all around it are enabled.
---@param frame Frame?
---@return boolean
local function is_enabled(frame)
  return frame == nil or not owns[frame].element.disabled and is_enabled(owns[frame].parent)
end

-- The frame in front at the mouse. An element that is no frame counts as the frame around it.
---@param counts_disabled boolean
---@return Frame?
local function frame_at_mouse(counts_disabled)
  local _, scale = ui.scale()
  for _, element in ipairs(root:elements_at(mouse.x / scale, mouse.y / scale)) do
    local frame = by_id[element.id]
    if frame and (counts_disabled or is_enabled(frame)) then return frame end
  end
end

---@param frame Frame
---@return boolean
function FrameUi.is_under_mouse(frame)
  local rect = FrameUi.in_pixels(owns[frame])
  return mouse.x >= rect.x and mouse.x < rect.x + rect.width and mouse.y >= rect.y and mouse.y < rect.y + rect.height
end

function methods:IsHovered() return self == hovered end

-- Calls what a frame's type does for something, if anything, and returns that.
---@param frame Frame
---@param name string
---@return any
local function tell_type(frame, name, ...)
  local own = owns[frame]
  return own.type[name] and own.type[name](frame, own, ...)
end

-- The keyboard

-- Gives Quoin's focus to the text field that has captured the keys, and takes it from any other.
local function follow_capture()
  local own = captured and owns[captured]
  if captured and own and own.type.take_focus and FrameUi.is_shown(captured) then
    if ui.focused() ~= own.element then own.type.take_focus(own) end
  elseif not ui.focused() or by_id[ui.focused().id] then
    ui.leave_field()
  end
end
table.insert(FrameUi.after_changes, function()
  if captured then follow_capture() end
end)

---@param own Own
---@return boolean
local function is_focusable(own)
  if own.is_focusable ~= nil then return own.is_focusable end
  if FrameUi.handler_of(own, "OnClick") then return true end
  if own.properties.focusable then return is_true(own.properties.focusable) end
  return own.type.is_focusable == true
end

-- Quoin's own method, which does not ask whether the frame is Focusable.
function methods:SetFocus()
  captured = self
  follow_capture()
end

function methods:CaptureInput()
  if not owns[self].element.disabled and is_focusable(owns[self]) then methods.SetFocus(self) end
end

function methods:ReleaseInput()
  if captured == self then methods.SetFocus(nil) end
end

function methods:HasInputCaptured() return captured == self end

---@param key string
local function press_key(key)
  key_holders[key] = captured
  if captured then tell_type(captured, "key_down", key) end
end

-- A frame that has only just taken the keys, as the chat does at Enter, does not get that key's release.
---@param key string
local function release_key(key)
  local frame = key_holders[key]
  key_holders[key] = nil
  if frame and frame == captured and KEYS[key] and FrameUi.is_shown(frame) then run(frame, KEYS[key]) end
end

-- The mouse

---@param frame Frame?
local function hover(frame)
  local before = hovered
  if frame == before then return end
  hovered = frame
  if before then
    run(before, "OnLeave")
    tell_type(before, "leave")
  end
  if frame then
    run(frame, "OnEnter")
    tell_type(frame, "enter")
  end
end

---@param input Input
local function move(input)
  local _, scale = ui.scale()
  local before, told = mouse, {}
  mouse = Point(input.x * scale, input.y * scale)
  local across, down = mouse.x - before.x, mouse.y - before.y
  local function tell(frame)
    if told[frame] then return end
    told[frame] = true
    run(frame, "OnMouseMove", mouse.x, mouse.y, across, down)
    tell_type(frame, "mouse_moved", mouse)
  end
  for button, name in ipairs(BUTTON_NAMES) do
    local press = presses[button]
    if press then
      tell(press.frame)
      local is_far = (mouse.x - press.start.x) ^ 2 + (mouse.y - press.start.y) ^ 2 > DRAG_DISTANCE ^ 2
      if is_far and not press.is_dragging and is_true(property(owns[press.frame], "dragenabled")) then
        press.is_dragging = true
        run(press.frame, "OnDrag", name, Point(press.start))
      end
    end
  end
  local top = frame_at_mouse(false)
  local frame = top
  while frame do
    tell(frame)
    frame = owns[frame].parent
  end
  hover(top)
end

---@param own Own
---@return boolean
local function is_clickable(own)
  local value = property(own, "clickable")
  return value == "" or is_true(value)
end

---@param button integer
local function press(button)
  if FrameUi.dismiss_combo_box() then return end
  local frame = frame_at_mouse(true)
  while frame and not is_clickable(owns[frame]) do frame = owns[frame].parent end
  if not frame or not is_enabled(frame) then return end
  presses[button] = { frame = frame, start = mouse }
  methods.CaptureInput(frame)
  run(frame, "OnMouseDown", BUTTON_BITS[button])
  tell_type(frame, "mouse_down", button, mouse)
end

-- Runs OnClick, and then what the layer itself has to do for that frame.
---@param frame Frame
---@param button integer
local function click(frame, button)
  run(frame, "OnClick", BUTTON_NAMES[button])
  local after_click = owns[frame].after_click
  if after_click then after_click() end
end

---@param button integer
local function release(button)
  local held = presses[button]
  presses[button] = nil
  if not held then return end
  local frame, is_inside = held.frame, FrameUi.is_under_mouse(held.frame)
  tell_type(frame, "mouse_up", button, is_inside)
  if is_inside then click(frame, button) end
  run(frame, "OnMouseUp", BUTTON_BITS[button])
  if held.is_dragging and hovered and is_true(property(owns[hovered], "dropenabled")) then
    run(hovered, "OnDrop", BUTTON_NAMES[button], Point(mouse))
  end
  if is_inside and button == 1 then tell_type(frame, "after_left_click") end
end

---@param pixels number
local function turn_wheel(pixels)
  local notches
  notches, wheel_rest = math.modf(wheel_rest - pixels / NOTCH)
  notches = math.tointeger(notches)
  if not notches or notches == 0 or FrameUi.scroll_combo_box(notches) then return end
  local frame = hovered
  while frame and not tell_type(frame, "wheel", notches) and not run(frame, "OnMouseWheel", notches) do
    frame = owns[frame].parent
  end
end

local function cancel()
  for button, held in pairs(presses) do
    presses[button] = nil
    tell_type(held.frame, "mouse_up", button, false)
    run(held.frame, "OnMouseUp", BUTTON_BITS[button])
  end
end

---@param input Input
local function take_input(input)
  local kind, button = input.kind, input.button or 0
  if input.x then
    -- A finger comes down with no move before, and frames may have come or gone under a mouse that rests.
    local _, scale = ui.scale()
    if kind == "move" or Point(input.x * scale, input.y * scale) ~= mouse then move(input) end
    if kind ~= "move" then hover(frame_at_mouse(false)) end
  end
  if kind == "down" and BUTTON_NAMES[button] then
    press(button)
  elseif kind == "up" then
    if button == 1 then released_at = ui.seconds() end
    release(button)
  elseif kind == "wheel" then
    turn_wheel(input.by)
  elseif kind == "leave" then
    hover(nil)
  elseif kind == "cancel" then
    cancel()
  elseif kind == "key_down" then
    press_key(input.key)
  elseif kind == "key_up" then
    release_key(input.key)
  end
  -- Quoin takes the focus from a field at Escape, and at a click elsewhere. In the game it keeps the keys.
  if kind == "down" or input.key == "escape" then follow_capture() end
end
ui.on_input(take_input)

FrameUi.add_setters(methods, {
  SetClickedHandler = "OnClick", SetOnEnterHandler = "OnEnter", SetOnLeaveHandler = "OnLeave",
  SetOnDropHandler = "OnDrop", SetOnMouseDownHandler = "OnMouseDown", SetOnMouseUpHandler = "OnMouseUp",
  SetOnMouseMoveHandler = "OnMouseMove", SetOnMouseWheelHandler = "OnMouseWheel",
})

function methods:SetOnDragHandler(handler)
  owns[self].handlers.OnDrag = handler or false
  if handler then owns[self].properties.dragenabled = "true" end
end

-- Elements call this for their triggers, which tell of what an action, a screen reader or the game has done.
---@param event Event
function frame_event(event)
  local frame, trigger = by_id[event.element.id], event.trigger
  if not frame then return end
  if trigger == "click" then
    if released_at ~= ui.seconds() and is_enabled(frame) then
      tell_type(frame, "mouse_up", 1, true)
      click(frame, 1)
      tell_type(frame, "after_left_click")
    end
    released_at = nil
    tell_type(frame, "show_checked")
  elseif trigger == "focus" and ui.focused() == event.element then
    captured = frame
  elseif trigger == "link" then
    FrameUi.follow_link(frame, event.value)
  elseif trigger == "show" or trigger == "hide" then
    FrameUi.follow_showing(frame)
  end
end

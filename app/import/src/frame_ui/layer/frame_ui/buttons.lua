-- Buttons, which may be checked.

local owns, is_true = FrameUi.owns, FrameUi.is_true

-- The style's state for each of ButtonState.
local STATES = { [ButtonState.HOVERED] = "Hovered", [ButtonState.PUSHED] = "Pushed" }

local button = FrameUi.new_type("button")
local methods = button.methods
button.is_focusable = true
button.defaults.checkable = ""

function methods:IsCheckable() return is_true(FrameUi.property(owns[self], "checkable")) end
function methods:IsChecked() return methods.IsCheckable(self) and owns[self].is_checked end
function methods:GetButtonState() return owns[self].state end

-- Quoin's own input turns a checkbox over at each click, and here the layer decides.
function button.show_checked(frame, own)
  local is_checked = methods.IsChecked(frame)
  if own.is_checkbox and own.element.value ~= is_checked then own.element.value = is_checked end
end

function methods:SetChecked(is_checked)
  owns[self].is_checked = is_checked and true or false
  button.show_checked(self, owns[self])
end

function methods:SetCheckable(is_checkable)
  owns[self].properties.checkable = is_checkable and "true" or "false"
  button.show_checked(self, owns[self])
end

FrameUi.hold_properties(button, {
  checkable = { set = button.show_checked },
  checked = {
    get = function(_, own) return own.is_checked end,
    set = function(frame, _, value) methods.SetChecked(frame, is_true(value)) end,
  },
})

-- The element shows what the pointer does by itself, so it is told only of a state that a script holds it in.
---@param own Own
---@param state integer
---@param held string?
local function set_state(own, state, held)
  own.state = state
  if own.held_state ~= held then own.held_state, own.element.state = held, held end
end

function methods:SetButtonState(state) set_state(owns[self], state, STATES[state]) end

function button.set_up(_, own)
  own.state, own.is_checked = ButtonState.NORMAL, own.element.value == true
  own.is_checkbox = own.element:get("kind") == "checkbox"
end

function button.copy(source, _, own)
  own.is_checked, own.held_state = source.is_checked, source.held_state
  set_state(own, ButtonState.NORMAL)
end

function button.enter(_, own)
  if own.state ~= ButtonState.PUSHED then set_state(own, ButtonState.HOVERED) end
end

function button.leave(_, own)
  if own.state ~= ButtonState.PUSHED then set_state(own, ButtonState.NORMAL) end
end

function button.mouse_down(_, own, number) set_state(own, ButtonState.PUSHED, number > 1 and "Pushed" or nil) end

function button.mouse_up(frame, own, number, is_inside)
  set_state(own, frame:IsHovered() and ButtonState.HOVERED or ButtonState.NORMAL)
  if number == 1 and is_inside and methods.IsCheckable(frame) then methods.SetChecked(frame, not own.is_checked) end
end

-- Progress bars, and scroll bars with their buttons and their thumbs.

local types, owns, by_id, clamp = FrameUi.types, FrameUi.owns, FrameUi.by_id, FrameUi.clamp
local frame_methods = FrameUi.methods

local progress = FrameUi.new_type("progressbar")
progress.heeds_alpha = true
progress.defaults.progresscolor = "FFFFFFFF"

function progress.methods:GetProgress() return owns[self].progress or owns[self].element.value or 0 end

function progress.methods:SetProgress(share)
  local own = owns[self]
  if own.progress == share then return end
  -- Nothing of nothing is not a number, and draws no bar.
  own.progress, own.element.value = share, share > 0 and math.min(share, 1) or 0
end

FrameUi.hold_properties(progress, {
  progress = {
    get = progress.methods.GetProgress,
    set = function(frame, _, value) progress.methods.SetProgress(frame, tonumber(value) or 0) end,
  },
})

local bar, thumb = FrameUi.new_type("scrollbar"), FrameUi.new_type("thumb", types.button)
local methods = bar.methods
bar.defaults.orientation = "VERTICAL"

-- The ids of the scroll bars.
---@type table<string, boolean>
local bars = {}

-- Which way a bar runs: where things start along it and across it, their lengths, and the edges that those are.
local AXES = {
  vertical = { along = "y", across = "x", length = "height", edge = "top", other_edge = "left" },
  horizontal = { along = "x", across = "y", length = "width", edge = "left", other_edge = "top" },
}

---@param own Own
---@return table<string, string>
local function axis_of(own) return AXES[FrameUi.property(own, "orientation"):lower()] or AXES.vertical end

-- Where a bar's thumb may start, how far it can go from there, and where it lies across the bar. All are in units.
---@param own Own
---@return number, number, number
local function track_of(own)
  local axis, whole = axis_of(own), FrameUi.in_units(own)
  local up, down = own.up and FrameUi.in_units(owns[own.up]), own.down and FrameUi.in_units(owns[own.down])
  local first = up and up[axis.along] + up[axis.length] or whole[axis.along]
  local last = down and down[axis.along] or whole[axis.along] + whole[axis.length]
  local room = last - first - FrameUi.in_units(owns[own.thumb])[axis.length]
  local across = up and up[axis.across] - whole[axis.across] or 0
  return first - whole[axis.along] + math.min(room, 0) / 2, math.max(room, 0), across
end

---@param own Own
local function place_thumb(own)
  if not own.thumb then return end
  local axis, start, room, across = axis_of(own), track_of(own)
  local share = own.maximum > own.minimum and (own.value - own.minimum) / (own.maximum - own.minimum) or 0
  local anchors = { [axis.edge] = { offset = start + share * room }, [axis.other_edge] = { offset = across } }
  owns[own.thumb].element:set("layout.anchors", anchors)
end

table.insert(FrameUi.after_changes, function()
  for id in pairs(bars) do
    local frame = by_id[id]
    if not frame then
      bars[id] = nil
    elseif FrameUi.is_shown(frame) then
      place_thumb(owns[frame])
    end
  end
end)

-- Follows a new value or range.
---@param own Own
local function refresh(own)
  local can_move = { up = own.value > own.minimum, down = own.value < own.maximum, thumb = own.maximum > own.minimum }
  for part, is_enabled in pairs(can_move) do
    if own[part] then frame_methods.SetEnabled(own[part], is_enabled) end
  end
  FrameUi.note_change()
end

function methods:GetValue() return owns[self].value end
function methods:GetMinimum() return owns[self].minimum end
function methods:GetMaximum() return owns[self].maximum end
function methods:GetStep() return owns[self].step end

function methods:SetValue(value)
  local own = owns[self]
  value = clamp(value, own.minimum, own.maximum)
  if value == own.value or value ~= value then return end
  own.value = value
  refresh(own)
  FrameUi.run(self, "OnValueChanged", value)
end

-- A range whose ends are the wrong way round is refused, as in the game.
---@param frame Frame
---@param minimum number
---@param maximum number
local function set_range(frame, minimum, maximum)
  local own = owns[frame]
  if minimum > maximum then return print(own.name .. " cannot have a minimum that is above its maximum") end
  if minimum == own.minimum and maximum == own.maximum then return end
  own.minimum, own.maximum = minimum, maximum
  refresh(own)
  methods.SetValue(frame, own.value)
end

function methods:SetMinimum(minimum) set_range(self, minimum, owns[self].maximum) end
function methods:SetMaximum(maximum) set_range(self, owns[self].minimum, maximum) end

function methods:SetStep(step)
  if step > 0 then owns[self].step = step else print(owns[self].name .. " needs a step that is above 0") end
end

FrameUi.add_setters(methods, { SetOnValueChangedHandler = "OnValueChanged" })
FrameUi.hold_properties(bar, { orientation = { set = function() FrameUi.note_change() end } })

-- Its first button steps back, and its second steps on.
function bar.set_up(frame, own)
  own.minimum, own.maximum, own.value, own.step = 0, 100, 0, 1
  for _, child in ipairs(own.children) do
    local theirs = owns[child]
    if theirs.type == thumb then
      own.thumb = own.thumb or child
    elseif theirs.type == types.button and not own.down then
      local direction = own.up and 1 or -1
      own[own.up and "down" or "up"] = child
      theirs.after_click = function() methods.SetValue(frame, own.value + direction * own.step) end
    end
  end
  bars[own.id] = true
end

function thumb.mouse_down(frame, own, number, mouse)
  types.button.mouse_down(frame, own, number)
  local holder = own.parent and owns[own.parent]
  if number == 1 and holder and holder.thumb == frame then own.grip = { mouse = mouse, value = holder.value } end
end

function thumb.mouse_up(frame, own, number, is_inside)
  types.button.mouse_up(frame, own, number, is_inside)
  if number == 1 then own.grip = nil end
end

function thumb.mouse_moved(_, own, mouse)
  if not (own.grip and own.parent) then return end
  local holder = owns[own.parent]
  local along, _, room = axis_of(holder).along, track_of(holder)
  if room == 0 then return end
  local share = (mouse[along] - own.grip.mouse[along]) / GetUIScale()[along] / room
  methods.SetValue(own.parent, own.grip.value + share * (holder.maximum - holder.minimum))
end

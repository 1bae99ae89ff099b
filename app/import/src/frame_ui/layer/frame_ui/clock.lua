-- What happens as time passes: animations, OnUpdate, and work that waits until a script has made all its changes.

local owns, by_id = FrameUi.owns, FrameUi.by_id

-- The ids of the frames that have an OnUpdate or have played an animation, and the same as a set.
---@type string[], table<string, boolean>
local timed, is_timed = {}, {}
-- Functions to call after frames have moved, appeared or gone.
---@type function[]
FrameUi.after_changes = {}
local is_awake, has_changes, last_time = false, false, 0
-- Whether frames are on the screen and visible. It is worked out again in each tick, and after each change.
---@type table<Frame, boolean>
local shown = {}

---@param frame Frame?
---@return boolean
local function is_shown(frame)
  if frame == nil then return false end
  local known = shown[frame]
  if known == nil then
    local own = owns[frame]
    known = (frame == FrameUi.top or is_shown(own.parent)) and own.element.visible
    shown[frame] = known
  end
  return known
end

---@param frame Frame
---@return boolean
function FrameUi.is_shown(frame)
  -- The game may have hidden an element since.
  shown = {}
  return is_shown(frame)
end

-- Returns whether the frame wants the next tick too.
---@param frame Frame
---@param elapsed number
---@return boolean
local function update(frame, elapsed)
  local own = owns[frame]
  local is_playing = own.animations and FrameUi.advance_animations(own, elapsed)
  local handler = FrameUi.handler_of(own, "OnUpdate")
  if handler and own.has_failed then
    -- It would be reported in every frame.
    pcall(handler, frame, elapsed)
  elseif handler then
    own.has_failed = not attempt(handler, frame, elapsed)
  end
  return is_playing or handler ~= nil
end

local function tick()
  local elapsed, kept, goes_on = ui.seconds() - last_time, {}, false
  is_awake, last_time, shown = false, ui.seconds(), {}
  for _, id in ipairs(timed) do
    local frame = by_id[id]
    kept[#kept + 1], is_timed[id] = frame and id, frame and true
    if is_shown(frame) then goes_on = update(frame, elapsed) or goes_on end
  end
  timed = kept
  if has_changes then
    for _, work in ipairs(FrameUi.after_changes) do attempt(work) end
    has_changes = false
  end
  shown = {}
  if goes_on then FrameUi.wake() end
end

-- Asks for a tick. The clock sleeps while no frame that shows needs it.
function FrameUi.wake()
  if is_awake then return end
  is_awake, last_time = true, ui.seconds()
  ui.after(0, tick)
end

-- Notes that frames have moved, appeared or gone.
function FrameUi.note_change()
  if has_changes and next(shown) == nil then return end
  has_changes, shown = true, {}
  FrameUi.wake()
end

-- Has a frame updated in each tick while it shows.
---@param own Own
function FrameUi.keep_time(own)
  if not is_timed[own.id] then timed[#timed + 1], is_timed[own.id] = own.id, true end
  FrameUi.wake()
end

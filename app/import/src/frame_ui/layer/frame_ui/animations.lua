-- Animations. The element plays the tracks, and the layer keeps the time for scripts, which stands while it is hidden.

local methods, owns = FrameUi.methods, FrameUi.owns

---@class Playhead
---@field element Element
---@field key string its name among the element's animations
---@field name string
---@field duration number
---@field loops boolean
---@field time number
---@field is_playing boolean
---@field is_waiting boolean whether its tracks are to start once its frame shows
---@field callbacks table<string, function?>

local animation_methods = {}
local ANIMATION = { __index = animation_methods }
-- What is behind each animation that scripts hold.
---@type table<table, Playhead>
local playheads = setmetatable({}, { __mode = "k" })

function animation_methods:GetName() return playheads[self].name end
function animation_methods:GetDuration() return playheads[self].duration end
function animation_methods:IsLooping() return playheads[self].loops end
function animation_methods:IsPlaying() return playheads[self].is_playing end
function animation_methods:GetCurrentTime() return playheads[self].time end

for _, moment in ipairs({ "Start", "Finish", "Stop", "Loop" }) do
  animation_methods["SetOn" .. moment] = function(animation, callback)
    playheads[animation].callbacks[moment] = callback
  end
end

---@param animation table
---@param moment string
local function call_back(animation, moment)
  local callback = playheads[animation].callbacks[moment]
  if callback then attempt(callback, animation) end
end

function methods:GetAnimation(name)
  local own, key = owns[self], name:gsub("%.", "_")
  for _, animation in ipairs(own.animations or {}) do
    if playheads[animation].key == key then return animation end
  end
  local designed = (own.element:get("animations") or {})[key]
  if not designed then return nil end
  local animation, duration = setmetatable({}, ANIMATION), 0
  for _, track in ipairs(designed.tracks or {}) do
    for _, keyframe in ipairs(track.keys or {}) do duration = math.max(duration, keyframe.at or 0) end
  end
  playheads[animation] = {
    element = own.element, key = key, name = name, duration = duration, time = 0,
    loops = (designed["repeat"] or "once") ~= "once", is_playing = false, is_waiting = false, callbacks = {},
  }
  own.animations = own.animations or {}
  table.insert(own.animations, animation)
  return animation
end

function methods:HasAnimation(name) return methods.GetAnimation(self, name) ~= nil end

function methods:IsAnimationPlaying(name)
  local animation = methods.GetAnimation(self, name)
  return animation ~= nil and playheads[animation].is_playing
end

function methods:PlayAnimation(name)
  local animation = methods.GetAnimation(self, name)
  if not animation then return print(owns[self].name .. " has no animation named " .. name) end
  local playhead = playheads[animation]
  -- The tracks start in the next tick, and so win over what the script goes on to set.
  playhead.is_playing, playhead.is_waiting, playhead.time = true, true, 0
  FrameUi.keep_time(owns[self])
  call_back(animation, "Start")
end

function methods:StopAnimation(name)
  local animation = methods.GetAnimation(self, name)
  if not (animation and playheads[animation].is_playing) then return end
  local playhead = playheads[animation]
  playhead.is_playing, playhead.time = false, 0
  playhead.element:stop(playhead.key)
  call_back(animation, "Stop")
end

---@param animation table
---@param elapsed number
local function advance(animation, elapsed)
  local playhead = playheads[animation]
  if playhead.is_waiting then
    playhead.is_waiting = false
    return playhead.element:play(playhead.key)
  end
  playhead.time = playhead.time + elapsed
  -- A clock that adds up steps lands a hair before the time that they come to.
  if playhead.time + 1e-5 < playhead.duration then return end
  if playhead.loops then
    playhead.time = playhead.duration > 0 and math.max(playhead.time, playhead.duration) % playhead.duration or 0
    call_back(animation, "Loop")
  else
    playhead.is_playing, playhead.time = false, playhead.duration
    call_back(animation, "Finish")
  end
end

-- Returns whether any is still playing.
---@param own Own
---@param elapsed number
---@return boolean
function FrameUi.advance_animations(own, elapsed)
  local is_any_playing = false
  for _, animation in ipairs(own.animations) do
    if playheads[animation].is_playing then advance(animation, elapsed) end
    is_any_playing = is_any_playing or playheads[animation].is_playing
  end
  return is_any_playing
end

-- Gives a clone's animations the callbacks that its original's have.
---@param source Own
---@param clone Frame
function FrameUi.copy_animations(source, clone)
  for _, animation in ipairs(source.animations or {}) do
    local own = playheads[methods.GetAnimation(clone, playheads[animation].name)]
    for moment, callback in pairs(playheads[animation].callbacks) do own.callbacks[moment] = callback end
  end
end

-- What a frame is: a table for scripts, and beside it what the layer knows of that.

---@class Frame
---@field id integer
---@field userData any
---@field [string] any

-- What the layer knows of a frame. Each type adds fields of its own.
---@class Own
---@field element Element
---@field id string
---@field name string
---@field type FrameType
---@field parent Frame?
---@field children Frame[]
---@field level integer
---@field handlers table<string, function|false>
---@field properties table<string, string>
---@field [string] any

-- A type has the methods that scripts call, and may have functions for the layer to call: set_up, copy, enter, leave,
-- mouse_down, mouse_up, after_left_click, mouse_moved, wheel, key_down, take_focus, show_checked, set_text
-- and get_text.
---@class FrameType
---@field methods table<string, function>
---@field defaults table<string, string> the properties that it has unless a file says otherwise
---@field [string] any

local methods = {}
---@type table<string, FrameType>
local types = {}
---@type table<Frame, Own>
local owns = setmetatable({}, { __mode = "k" })
-- These hold no frame alive. A frame's parent does, and so does a global.
---@type table<string, Frame>, table<string, Frame>
local by_id, by_name = setmetatable({}, { __mode = "v" }), setmetatable({}, { __mode = "v" })
-- The handlers in the files, by the keys that elements name them by.
---@type table<string, function>
local written = {}

FrameUi.methods, FrameUi.types, FrameUi.owns, FrameUi.by_id, FrameUi.by_name = methods, types, owns, by_id, by_name

-- Makes a type, which has all that its base has.
---@param name string in lower case
---@param base FrameType?
---@return FrameType
function FrameUi.new_type(name, base)
  base = base or types.frame
  local new = {
    methods = base and setmetatable({}, { __index = base.methods }) or methods,
    defaults = setmetatable({}, { __index = base and base.defaults }),
  }
  new.metatable = { __index = new.methods }
  types[name] = setmetatable(new, { __index = base })
  return new
end

FrameUi.new_type("frame").defaults = { font = "", focusable = "", clickable = "", dragenabled = "", dropenabled = "" }

-- What the layer knows of a frame that a script has passed.
---@param frame Frame
---@return Own
function FrameUi.own(frame)
  -- A template becomes a frame when it is first looked at.
  local own = owns[frame] or type(frame) == "table" and frame.GetName and owns[frame]
  return own or error("a frame is wanted here, and this is " .. (frame == nil and "nil" or "a " .. type(frame)), 3)
end

-- Makes a frame a global.
---@param frame Frame
---@param name string
function FrameUi.publish(frame, name)
  by_name[name:lower()] = frame
  -- The layer and Lua's own library need their globals.
  local old = _G[name]
  if old == nil or owns[old] or old == FrameUi.strings[name] then _G[name] = frame end
end

---@param name string
---@return any
function getglobal(name)
  local value = _G[name]
  if value == nil then return by_name[tostring(name):lower()] end
  return value
end

-- Runs the chunk of a handler in a file, which returns the handler.
---@param key string
---@param chunk function
function FrameUi.handler(key, chunk)
  attempt(function()
    local handler = chunk()
    if type(handler) ~= "function" then error(key .. " has to return a function: return function(this) ... end") end
    written[key] = handler
  end)
end

---@param own Own
---@param name string such as OnClick
---@return function?
function FrameUi.handler_of(own, name)
  local handler = own.handlers[name]
  if handler == nil then return written[own.keys[name]] end
  return handler or nil
end

-- Runs one of a frame's handlers, reports an error in it, and returns whether the frame has that handler.
---@param frame Frame
---@param name string
---@return boolean
function FrameUi.run(frame, name, ...)
  local handler = FrameUi.handler_of(owns[frame], name)
  if handler then attempt(handler, frame, ...) end
  return handler ~= nil
end

-- Adds methods that each replace a handler.
---@param holder table<string, function>
---@param handlers table<string, string> the handler of each method
function FrameUi.add_setters(holder, handlers)
  for method, name in pairs(handlers) do
    holder[method] = function(frame, handler) owns[frame].handlers[name] = handler or false end
  end
end

---@param value number
---@param least number
---@param most number
---@return number
function FrameUi.clamp(value, least, most) return math.max(math.min(value, most), least) end

function methods:GetName() return owns[self].name end

-- The element that draws a frame, for scripts that are written for Quoin.
function methods:GetElement() return owns[self].element end

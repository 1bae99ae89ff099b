-- The game's side: its functions, objects and events. Values pass to and from it as JSON.

local methods, types, owns = FrameUi.methods, FrameUi.types, FrameUi.owns

-- The field that makes a JSON object one with methods, and the event by which the game calls a script's function.
local CLASS, CALL = "@class", "@call"
local LINK_EVENT = "HYPERLINK_CLICKED"

-- The names that scripts call as methods.
---@type table<string, boolean>
local is_method = {}
---@type table<string, function>
local stand_ins = {}
-- The frames that hear each event, in the order in which they asked.
---@type table<string, Frame[]>
local listeners = {}
local stand_in

local OBJECT = {
  __index = function(object, key)
    return is_method[key] and stand_in(rawget(object, CLASS) .. ":" .. key) or nil
  end,
  __eq = function(a, b) return a[CLASS] == b[CLASS] and a.id ~= nil and a.id == b.id end,
}

-- The game hands scripts iterators, so `for item in list do` goes through a list.
local positions = setmetatable({}, { __mode = "k" })
local LIST = {
  __call = function(list, _, previous)
    positions[list] = previous == nil and 1 or positions[list] + 1
    return list[positions[list]]
  end,
}

---@param value any
---@return any
local function from_game(value)
  if type(value) ~= "table" then return value end
  for _, field in pairs(value) do from_game(field) end
  if type(value[CLASS]) == "string" then return setmetatable(value, OBJECT) end
  return type(next(value)) ~= "string" and setmetatable(value, LIST) or value
end

-- A frame passes as its name, and functions stay behind.
---@param value any
---@return any
local function to_game(value)
  if owns[value] then return owns[value].name end
  if type(value) == "function" then return nil end
  if getmetatable(value) ~= OBJECT then return value end
  local fields = {}
  for key, field in pairs(value) do
    if type(field) ~= "function" then fields[key] = field end
  end
  return fields
end

-- A list is several values, and anything else is one. An empty list is nil.
---@param value any
---@return any ...
local function spread(value)
  if type(from_game(value)) ~= "table" or getmetatable(value) ~= LIST then return value end
  local count = 1
  for index in pairs(value) do count = math.max(count, index) end
  return table.unpack(value, 1, count)
end

-- Calls a function that the game has registered. If there is none, it says so once, and gives nil.
---@param name string
---@return function
function stand_in(name)
  local is_reported = false
  stand_ins[name] = stand_ins[name] or function(...)
    local arguments = table.pack(...)
    for index = 1, arguments.n do arguments[index] = to_game(arguments[index]) end
    local results = table.pack(pcall(game.call, name, table.unpack(arguments, 1, arguments.n)))
    -- Only a stand-in in Play gives other than one result.
    if results[1] and results.n ~= 2 then return table.unpack(results, 2, results.n) end
    if results[1] then return spread(results[2]) end
    if not is_reported then
      is_reported = true
      attempt(error, name .. " is the original game's, and does nothing here: " .. tostring(results[2]), 3)
    end
    return nil
  end
  return stand_ins[name]
end

-- Sets the global at a path such as gameData.spells, unless there is one.
---@param path string
---@param value any
---@return any what is there now
local function provide(path, value)
  local holder = _G
  for step in path:gmatch("([^.]*)%.") do
    if holder[step] == nil then holder[step] = {} end
    holder = holder[step]
    if type(holder) ~= "table" then return nil end
  end
  local name = path:match("[^.]*$")
  if holder[name] == nil then holder[name] = value end
  return holder[name]
end

---@param names string[]
function FrameUi.game_methods(names)
  for _, name in ipairs(names) do
    is_method[name], methods[name] = true, methods[name] or stand_in(name)
  end
end

---@param paths string[]
function FrameUi.game_objects(paths)
  for _, path in ipairs(paths) do
    -- A stand-in may have some of the methods, and leave the others to the game.
    local object = provide(path, {})
    if type(object) == "table" and not getmetatable(object) then setmetatable(object, OBJECT)[CLASS] = path end
  end
end

---@param paths string[]
function FrameUi.game_functions(paths)
  for _, path in ipairs(paths) do provide(path, stand_in(path)) end
end

for name, value in pairs(from_game(data.get("globals")) or {}) do _G[name] = value end

-- Events

-- Raises an event as the game does.
---@param event string
function FrameUi.fire(event, ...)
  for _, frame in ipairs(listeners[event] or {}) do
    local handler = owns[frame].events[event]
    if handler then attempt(handler, frame, ...) end
  end
end

function methods:RegisterEvent(event, handler)
  local own = owns[self]
  if not listeners[event] then
    listeners[event] = {}
    game.on(event, function(value) FrameUi.fire(event, spread(value)) end)
  end
  own.events = own.events or {}
  if own.events[event] == nil then table.insert(listeners[event], self) end
  own.events[event] = handler or false
  if event == LINK_EVENT and own.element:get("rich") then own.element:set("on.link", { { call = "frame_event" } }) end
end

-- As in the game, only a message frame's handler gets the frame first.
---@param frame Frame
---@param target string
function FrameUi.follow_link(frame, target)
  local own = owns[frame]
  local handler = own.events and own.events[LINK_EVENT]
  if not handler then return end
  local kind, payload = FrameUi.markup.target(target):match("^([^:]*):?(.*)$")
  if own.type == types.scrollingmessageframe then handler(frame, kind, payload) else handler(kind, payload) end
end

---@param name string
local function call_global(name, ...)
  if type(_G[name]) ~= "function" then error(("the game calls %s, which no script defines"):format(name)) end
  _G[name](...)
end

game.on(CALL, function(value) call_global(spread(value)) end)

-- Quoin's UI in LÖVE 11. A call that fails raises an error.

local ffi = require("ffi")
local folder = (...):gsub("%.init$", "")
local library, encode = require(folder .. ".library"), require(folder .. ".json")
local Input, Renderer = require(folder .. ".input"), require(folder .. ".renderer")
local C, checked = library.C, library.checked

local EVENTS = "clicked changed submitted link focused back opened closed animation_ended call copy keyboard_wanted "
  .. "log dropped sound"

---@type table<integer, string>
local KINDS = {}
for kind in EVENTS:gmatch("%S+") do
  KINDS[C["QUOIN_EVENT_" .. kind:upper()]] = kind
end

---@type table<integer, love.CursorType>
local CURSORS = {
  [C.QUOIN_CURSOR_POINTER] = "hand",
  [C.QUOIN_CURSOR_TEXT] = "ibeam",
  [C.QUOIN_CURSOR_GRAB] = "hand",
  [C.QUOIN_CURSOR_GRABBING] = "sizeall",
  [C.QUOIN_CURSOR_NOT_ALLOWED] = "no",
  [C.QUOIN_CURSOR_MOVE] = "sizeall",
  [C.QUOIN_CURSOR_EW_RESIZE] = "sizewe",
  [C.QUOIN_CURSOR_NS_RESIZE] = "sizens",
  [C.QUOIN_CURSOR_CROSSHAIR] = "crosshair",
  [C.QUOIN_CURSOR_WAIT] = "wait",
}

---@class quoin.Event
---@field kind string such as "clicked" or "changed"
---@field name string the element's
---@field item integer? the index of its row's item, from 0
---@field text string
---@field number number
---@field json string its value

---@class quoin.Ui: quoin.Input
---@field private renderer quoin.Renderer
---@field private cursor love.CursorType?
---@field private caret string?
---@field private callback any
local Ui = setmetatable({}, { __index = Input })
Ui.__index = Ui

---@param pointer any
---@param renderer quoin.Renderer
---@return quoin.Ui
local function new(pointer, renderer)
  pointer = ffi.gc(pointer, C.quoin_free)
  local ui = { pointer = pointer, renderer = renderer, fingers = {}, next_finger = 1, pulled = {} }
  return setmetatable(ui, Ui)
end

---@param path string
---@return string
local function read(path)
  local bytes, cause = love.filesystem.read(path)
  return bytes or error(cause, 3)
end

local quoin = { C = C }

--- Loads a bundle from the game's files. No screen is open yet.
---@param path string
---@return quoin.Ui
function quoin.load(path)
  local bytes = read(path)
  local pointer = C.quoin_load(bytes, #bytes)
  if pointer == nil then
    error(path .. ": " .. ffi.string(C.quoin_error()), 2)
  end
  return new(pointer, Renderer.new())
end

--- Another UI with this one's fonts and textures, as for split screen. Update both before you draw either.
---@return quoin.Ui
function Ui:share()
  return new(checked(C.quoin_share(self.pointer)), Renderer.new(self.renderer.textures))
end

--- Goes on with a new export, keeping the screens and the data.
---@param path string
function Ui:reload(path)
  local bytes = read(path)
  checked(C.quoin_reload(self.pointer, bytes, #bytes))
end

--- Shows a screen in place of all that are open.
---@param screen string
function Ui:open(screen)
  checked(C.quoin_open(self.pointer, screen))
end

--- Shows a screen over those that are open.
---@param screen string
function Ui:push(screen)
  checked(C.quoin_push(self.pointer, screen))
end

--- Closes the top screen.
function Ui:close()
  checked(C.quoin_close(self.pointer))
end

--- Sets the data at a path such as "ship.hull", or a setting such as "@locale".
---@param path string
---@param value any
function Ui:set(path, value)
  if type(value) == "number" then
    checked(C.quoin_set_number(self.pointer, path, value))
  else
    checked(C.quoin_set_data(self.pointer, path, encode(value)))
  end
end

--- The number, text or boolean at a path. A list or an object comes as JSON.
---@param path string
---@return number|string|boolean|nil
function Ui:get(path)
  local found = C.quoin_data(self.pointer, path)
  local json = found == nil and "null" or ffi.string(found)
  if json == "null" then
    return nil
  elseif json == "true" or json == "false" then
    return json == "true"
  elseif json:sub(1, 1) == '"' then
    return ffi.string(checked(C.quoin_path_get_text(self.pointer, C.quoin_path(self.pointer, path))))
  end
  return tonumber(json) or json
end

--- Adds an item to the end of a list in the data.
---@param list string
---@param item any
function Ui:push_item(list, item)
  checked(C.quoin_list_push(self.pointer, C.quoin_path(self.pointer, list), encode(item)))
end

--- Sets a property, such as "opacity", of the element with a name.
---@param element string
---@param property string
---@param value any
function Ui:set_property(element, property, value)
  checked(C.quoin_set_property(self.pointer, element, property, encode(value)))
end

--- Starts an animation.
---@param element string
---@param animation string
function Ui:play(element, animation)
  checked(C.quoin_play(self.pointer, element, animation))
end

--- Hands a value to each `game.on(event, ...)` of the bundle's scripts.
---@param event string
---@param value any
function Ui:send(event, value)
  checked(C.quoin_send(self.pointer, event, encode(value)))
end

--- Sets what answers their `game.call(name, ...)`. It gets the arguments as a JSON array, and must not use this UI.
---@param answer fun(name: string, arguments: string): any
function Ui:on_call(answer)
  -- Quoin reads the reply after the callback has returned.
  local reply
  self.callback = ffi.cast("QuoinCall", function(_, name, arguments)
    local is_answered, json = pcall(function()
      return encode(answer(ffi.string(name), ffi.string(arguments)))
    end)
    if not is_answered then
      print(json)
    end
    reply = is_answered and json or "null"
    return reply
  end)
  checked(C.quoin_on_call(self.pointer, self.callback, nil))
end

--- Adds an image under a name that elements and the data can give.
---@param name string
---@param image love.ImageData in the format "rgba8"
function Ui:add_image(name, image)
  assert(image:getFormat() == "rgba8", "Quoin takes images in the format rgba8")
  local width, height = image:getDimensions()
  checked(C.quoin_add_pixels(self.pointer, name, image:getFFIPointer(), width, height, 4 * width))
end

--- Fills a slot with a texture whose colour is premultiplied, as a canvas's is, or with nil empties it.
---@param slot string
---@param texture love.Texture?
function Ui:set_texture(slot, texture)
  self.renderer.slots[slot] = texture
end

--- The contents of a sound's file, for love.audio.newSource, or nil if it has none.
---@param name string
---@return love.FileData?
function Ui:sound(name)
  local size = ffi.new("size_t[1]")
  local bytes = C.quoin_sound(self.pointer, name, size)
  local contents = bytes ~= nil and ffi.string(bytes, size[0])
  return contents and love.filesystem.newFileData(contents, contents:sub(1, 4) == "OggS" and "a.ogg" or "a.wav") or nil
end

---@private
function Ui:follow_cursor_and_caret()
  local cursor = CURSORS[C.quoin_cursor(self.pointer)]
  if cursor ~= self.cursor and love.mouse.isCursorSupported() then
    love.mouse.setCursor(cursor and love.mouse.getSystemCursor(cursor))
  end
  self.cursor = cursor

  ---@type any
  local rect = ffi.new("QuoinRect")
  local caret = C.quoin_caret(self.pointer, rect) and rect.x .. " " .. rect.y or nil
  if caret and caret ~= self.caret then
    local x, y = love.window.fromPixels(rect.x, rect.y)
    love.keyboard.setTextInput(true, x, y, 1, love.window.fromPixels(rect.height))
  end
  self.caret = caret
end

--- Moves the clock, and returns what has happened since the last update.
---@param seconds number
---@param width integer? in pixels; the window's if absent
---@param height integer?
---@return quoin.Event[]
function Ui:update(seconds, width, height)
  width, height = width or love.graphics.getPixelWidth(), height or love.graphics.getPixelHeight()
  checked(C.quoin_update(self.pointer, seconds, width, height))
  local events, event = {}, C.quoin_next_event(self.pointer)
  while event ~= nil do
    if event.kind == C.QUOIN_EVENT_COPY then
      love.system.setClipboardText(ffi.string(event.text))
    end
    table.insert(events, {
      kind = KINDS[event.kind],
      name = ffi.string(event.name),
      item = event.item >= 0 and tonumber(event.item) or nil,
      text = ffi.string(event.text),
      number = event.number,
      json = ffi.string(event.value),
    })
    event = C.quoin_next_event(self.pointer)
  end
  self:follow_cursor_and_caret()
  return events
end
-- LuaJIT cannot be called back from compiled code.
jit.off(Ui.update)

--- Draws the screens, under the present transform.
function Ui:draw()
  love.graphics.push("all")
  love.graphics.setColor(1, 1, 1, 1)
  love.graphics.scale(1 / love.graphics.getDPIScale())
  self.renderer:draw(checked(C.quoin_simple_frame(self.pointer, false)))
  love.graphics.pop()
end

--- Hands each of LÖVE's input callbacks to this UI first. The game's own then get only what it has not taken.
--- Call it after those are defined, as in love.load.
function Ui:take_input()
  for name, pass in pairs(Input) do
    local own = love[name]
    love[name] = function(...)
      if not pass(self, ...) and own then
        own(...)
      end
    end
  end
  love.keyboard.setKeyRepeat(true)
end

return quoin

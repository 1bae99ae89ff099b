-- A frame's properties. Each is a text, and some are properties of its element too.

local methods, types, owns, markup = FrameUi.methods, FrameUi.types, FrameUi.owns, FrameUi.markup

local ALIGNMENTS = { left = true, center = true, right = true, top = true, bottom = true }

---@param value string?
---@return boolean
local function is_true(value) return value ~= nil and (value:lower() == "true" or value == "1") end
FrameUi.is_true = is_true

-- A colour of fewer than eight digits has zeros before them, as in the game.
---@param value string
---@return string?
local function color_of(value)
  local digits = value:gsub("^%s*0[xX]", ""):match("^%s*(%x+)")
  return digits and markup.color(("00000000" .. digits):sub(-8))
end

-- The project's copy of a texture.
---@param path string
---@return string
local function image_of(path)
  local loose = path:lower():gsub("[\\/]+", "/"):match("^%s*/?(.-)%s*$"):gsub("%.[^./]*$", "")
  if loose == "" then return "images/blank.png" end
  return FrameUi.images[loose] or ("images/" .. loose .. ".png")
end

-- The properties that something else holds, by their names in lower case. Each type has a table of its own.
---@type table<string, { get: (fun(frame: Frame, own: Own): any)?, set: fun(frame: Frame, own: Own, value: string) }>
local held = {
  text = {
    get = function(frame) return methods.GetText(frame) end,
    set = function(frame, _, value) methods.SetText(frame, value) end,
  },
  visible = {
    get = function(_, own) return own.element.visible end,
    set = function(frame, _, value) FrameUi.set_visible(frame, is_true(value)) end,
  },
  enabled = {
    get = function(_, own) return not own.element.disabled end,
    set = function(frame, _, value) methods.SetEnabled(frame, is_true(value)) end,
  },
  clippedbyparent = {
    get = function(_, own) return own.element:get("clip_to_parent") == true end,
    set = function(_, own, value) own.element:set("clip_to_parent", is_true(value)) end,
  },
  color = {
    get = function(_, own) return markup.argb(own.element:get("tint") or "#ffffff") end,
    set = function(_, own, value)
      local color = color_of(value)
      -- A renderer puts the frame's opacity in place of the colour's.
      if color then own.element:set("tint", own.type.heeds_alpha and color or color:sub(1, 7)) end
    end,
  },
  font = { set = function(frame) FrameUi.inherit_font(frame) end },
  focusable = {
    set = function(frame, own, value)
      own.is_focusable = is_true(value)
      if not own.is_focusable then methods.ReleaseInput(frame) end
    end,
  },
}
types.frame.held = held

-- Gives a type more such properties.
---@param frame_type FrameType
---@param more table
function FrameUi.hold_properties(frame_type, more) frame_type.held = setmetatable(more, { __index = held }) end

---@param own Own
---@param key string
---@return string?
function FrameUi.property(own, key) return own.properties[key] or own.type.defaults[key] end

---@param name string
---@return string
local function key_of(name) return (name:lower():gsub("%.", "_")) end

-- One that the frame does not declare is ignored, as in the game.
function methods:SetProperty(name, value)
  local own, key, text = owns[self], key_of(name), value == nil and "" or tostring(value)
  local holder, old = own.type.held[key], FrameUi.property(own, key)
  if holder and holder.get then
    holder.set(self, own, text)
  elseif old == nil or old == text then
    return
  else
    own.properties[key] = text
    if holder then holder.set(self, own, text) end
  end
  local color = own.colors and own.colors[key] and color_of(text)
  if color then own.element:set("data.colors." .. key, color) end
  if own.images and own.images[key] then own.element:set("data.images." .. key, image_of(text)) end
  if own.alignments and own.alignments[key] and ALIGNMENTS[text:lower()] then
    own.element:set("data.alignments." .. key, text:lower())
  end
end

function methods:GetProperty(name)
  local own, key = owns[self], key_of(name)
  local holder = own.type.held[key]
  if holder and holder.get then return tostring(holder.get(self, own)) end
  return FrameUi.property(own, key)
end

function methods:SetEnabled(is_enabled)
  local element = owns[self].element
  if element.disabled == not is_enabled then return end
  element.disabled = not is_enabled
  if not is_enabled then methods.ReleaseInput(self) end
end

function methods:Enable() methods.SetEnabled(self, true) end
function methods:Disable() methods.SetEnabled(self, false) end
function methods:IsEnabled() return not owns[self].element.disabled end

-- A Line has no methods. Its part reads its ends and its width from the element's data.
local line = FrameUi.new_type("line")
line.heeds_alpha = true
line.defaults.texture, line.defaults.thickness = "", "4"
line.defaults.startx, line.defaults.starty, line.defaults.endx, line.defaults.endy = "0", "0", "0", "0"

local geometry = {
  set = function(_, own)
    local function number(key) return tonumber(FrameUi.property(own, key)) or 0 end
    local points = { { number("startx"), number("starty") }, { number("endx"), number("endy") } }
    own.element:set("data.line", { points = points, width = math.max(number("thickness"), 1) })
  end,
}
FrameUi.hold_properties(line, {
  startx = geometry, starty = geometry, endx = geometry, endy = geometry, thickness = geometry,
})

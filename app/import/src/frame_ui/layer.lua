-- Frame UI's globals and methods, over Quoin's elements. Each imported screen's script includes this first.

local root = self
local env = _ENV
env._G = env

---@class Frame
---@field element Element
---@field id integer
---@field userData any
---@field [string] any
local methods = {}
---@type table<string, function>
local handlers = {}
---@type table<string, Frame>
local by_id, by_name = {}, {}
-- What the layer knows of each frame, apart from the fields that scripts keep on it.
---@type table<Frame, table>
local inner = {}
local meta = { __index = methods }

local EDGES = { "top", "right", "bottom", "left", "center_x", "center_y" }
local TRIGGERS = {
  click = "OnClick", press = "OnMouseDown", show = "OnShow", hide = "OnHide", enter = "OnEnter", leave = "OnLeave",
  drag = "OnDrag", drop = "OnDrop", change = "OnValueChanged",
}
local KEYS = { tab = "OnTabPressed", enter = "OnEnterPressed", space = "OnSpacePressed", escape = "OnEscapePressed" }
local COPIED = {
  "kind", "layout", "style", "text", "rich", "text_style", "color", "tint", "fill", "texture", "opacity", "clip",
  "visibility", "disabled", "click_through", "value", "widget", "on", "animations", "data",
}
local MOST_MESSAGES = 128

FrameUi = {}
-- The textures whose copies needed another name, by their paths in lower case and with no extension.
---@type table<string, string>
FrameUi.images = {}
AnchorPoint = { TOP = 1, RIGHT = 2, BOTTOM = 3, LEFT = 4, H_CENTER = 5, V_CENTER = 6 }
ButtonState = { NORMAL = 0, HOVERED = 1, PUSHED = 2 }

-- Text

---@param text string
---@return string
local function to_rich(text)
  local is_colored = false
  local rich = text:gsub("%[", "[[")
  rich = rich:gsub("|H([^|]*)|h([^|]*)|h", function(target, label)
    return "[link=" .. target:gsub("[%[%]]", "") .. "]" .. label .. "[/]"
  end)
  rich = rich:gsub("|([cr])(%x*)", function(mark, digits)
    if mark == "c" and #digits < 8 then return nil end
    local closing = is_colored and "[/]" or ""
    is_colored = mark == "c"
    if mark == "r" then return closing .. digits end
    return closing .. "[color=#" .. digits:sub(3, 8) .. digits:sub(1, 2) .. "]" .. digits:sub(9)
  end)
  return rich .. (is_colored and "[/]" or "")
end

---@param rich string
---@return string
local function from_rich(rich)
  if not rich:find("[", 1, true) then return rich end
  local closings = {}
  local text = rich:gsub("%[%[", "\1"):gsub("%[([^%]]*)%]", function(tag)
    local color, link = tag:match("^color=#(%x+)$"), tag:match("^link=(.*)")
    if tag == "/" then return table.remove(closings) or "" end
    closings[#closings + 1] = color and "|r" or link and "|h" or ""
    if color then return "|c" .. (color .. "ff"):sub(7, 8) .. color:sub(1, 6) end
    return link and "|H" .. link .. "|h" or ""
  end)
  return (text:gsub("\1", "["))
end

---@type table<string, string>
local strings = {}
for key, text in pairs(ui.strings()) do
  strings[key] = from_rich((text:gsub("\\([{}])", "%1")))
  if env[key] == nil then env[key] = strings[key] end
end

---@param key string
---@return string
function Localize(key) return strings[key] or key end

-- Frames

---@param name string
---@return any
function getglobal(name)
  local value = env[name]
  if value == nil then return by_name[tostring(name):lower()] end
  return value
end

---@param frame Frame
---@param name string
local function publish(frame, name)
  by_name[name:lower()] = frame
  -- The layer and Lua's own library need their globals.
  local old = env[name]
  if old == nil or inner[old] or strings[name] then env[name] = frame end
end

---@param frame Frame
---@param name string
local function run(frame, name, ...)
  local own = inner[frame]
  local handler = own.handlers[name] or handlers[own.keys[name]]
  return not handler or attempt(handler, frame, ...)
end

---@param frame Frame
---@param trigger string
local function listen(frame, trigger) frame.element:set("on." .. trigger, { { call = "frame_event" } }) end

---@type Frame[]
local updated = {}
local last_update = 0

local function update()
  local elapsed, kept = ui.seconds() - last_update, {}
  last_update = ui.seconds()
  for _, frame in ipairs(updated) do
    -- One that fails would fail in every frame.
    if frame.element.exists and (not frame:IsVisible() or run(frame, "OnUpdate", elapsed)) then
      kept[#kept + 1] = frame
    end
  end
  updated = kept
  if #updated > 0 then ui.after(0, update) end
end

-- Makes frames of an element and all inside it, and adds them to `made`, parents first.
---@param element Element
---@param name string
---@param made Frame[]
---@param frame Frame?
---@return Frame
local function adopt(element, name, made, frame)
  frame = setmetatable(frame or {}, meta)
  frame.element, frame.id = element, element:get("data.id") or 0
  inner[frame] = { name = name, keys = element:get("data.handlers") or {}, handlers = {}, events = {}, clones = 0 }
  by_id[element.id], made[#made + 1] = frame, frame
  publish(frame, name)
  for _, child in ipairs(element.children) do
    adopt(child, child.id:find("/", 1, true) and name .. "_" .. child.name or child.name, made)
  end
  return frame
end

---@param frame Frame
---@return Frame[]
local function children_of(frame)
  local frames = {}
  for _, child in ipairs(frame.element.children) do frames[#frames + 1] = by_id[child.id] end
  return frames
end

---@param element Element
---@return number, number
local function size_of(element)
  local width = root:get("data.reference_width")
  local stretch = width and root.rect.width / width or 1
  return element.rect.width / stretch, element.rect.height
end

-- Scroll bars. The element is a slider from 0 to 1, which runs upward if it is vertical.

---@param bar Frame
---@param name string
---@return Frame?
local function part_of(bar, name)
  for _, child in ipairs(children_of(bar)) do
    if child.element.name:lower():find(name .. "$") or child.element.name:lower():find(name .. "_?button$") then
      return child
    end
  end
end

---@param bar Frame
---@return number
local function share_of(bar)
  local value = tonumber(bar.element.value) or 0
  return bar.element:get("widget.vertical") and 1 - value or value
end

---@param bar Frame
local function place_thumb(bar)
  local thumb = part_of(bar, "thumb")
  if not thumb then return end
  local is_vertical = bar.element:get("widget.vertical")
  local function length(frame) return frame and select(is_vertical and 2 or 1, size_of(frame.element)) or 0 end
  local own, start = length(thumb), length(part_of(bar, "up"))
  local room = length(bar) - start - length(part_of(bar, "down")) - own
  local axis = is_vertical and { "top", "center_y", "bottom", "height" } or { "left", "center_x", "right", "width" }
  thumb.element:set("layout." .. axis[4], own)
  thumb.element:set("layout.anchors." .. axis[1], { offset = start + share_of(bar) * math.max(room, 0) })
  thumb.element:set("layout.anchors." .. axis[2], nil)
  thumb.element:set("layout.anchors." .. axis[3], nil)
end

---@param bar Frame
local function set_up_bar(bar)
  listen(bar, "change")
  for name, step in pairs({ up = -1, down = 1 }) do
    local button = part_of(bar, name)
    if button then
      inner[button].step = function() bar:SetValue(bar:GetValue() + step) end
      listen(button, "click")
    end
  end
  place_thumb(bar)
end

---@param frames Frame[]
local function set_going(frames)
  for _, frame in ipairs(frames) do
    if frame.element:get("kind") == "slider" then set_up_bar(frame) end
    if inner[frame].keys.OnUpdate then
      if #updated == 0 then
        last_update = ui.seconds()
        ui.after(0, update)
      end
      updated[#updated + 1] = frame
    end
  end
end

-- Frames with no parent lie here, where nothing is drawn.
---@type Element?
local wings

---@param fields table
---@return Element
local function add_unseen(fields)
  wings = wings or root:add({ visibility = "hidden" })
  return wings:add(fields)
end

-- An element's fields and its children's. `ids` gets the new id of each.
---@param element Element
---@param id string
---@param ids table<string, string>
---@return table
local function fields_of(element, id, ids)
  local fields, children = { id = id }, {}
  ids[element.id] = id
  for _, property in ipairs(COPIED) do
    local value = element:get(property)
    if type(value) ~= "table" or next(value) then fields[property] = value end
  end
  local prefix = inner[by_id[element.id]].name .. "_"
  for _, child in ipairs(element.children) do
    if by_id[child.id] then
      local name = child.name:sub(1, #prefix) == prefix and child.name:sub(#prefix + 1) or child.name
      local own = id .. "_" .. name:gsub("[/@]", "_")
      while by_id[own] or ids[own] == own do own = own .. "_" end
      ids[own] = own
      children[#children + 1] = fields_of(child, own, ids)
    end
  end
  fields.children = children
  return fields
end

---@param fields table
---@param ids table<string, string>
local function retarget(fields, ids)
  for _, anchor in pairs(fields.layout and fields.layout.anchors or {}) do
    anchor.to, anchor.offset = ids[anchor.to] or anchor.to, anchor.offset or 0
  end
  for _, animation in pairs(fields.animations or {}) do
    animation["repeat"] = animation["repeat"] or "once"
    for _, track in ipairs(animation.tracks or {}) do track.element = ids[track.element] end
  end
  for _, child in ipairs(fields.children) do retarget(child, ids) end
end

function methods:Clone()
  local element, own, ids, made = self.element, inner[self], {}, {}
  local name
  repeat
    own.clones = own.clones + 1
    name = own.name:gsub("[/@]", "_") .. "_" .. own.clones
  until not by_id[name]
  local fields = fields_of(element, name, ids)
  if fields.layout then fields.layout.anchors = nil end
  retarget(fields, ids)
  local clone = adopt(add_unseen(fields), name, made)
  for old, new in pairs(ids) do
    for key, handler in pairs(by_id[old] and inner[by_id[old]].handlers or {}) do
      inner[by_id[new]].handlers[key] = handler
    end
  end
  set_going(made)
  return clone
end

-- Methods

function methods:Show() self.element:set("visibility", "visible") end
function methods:Hide() self.element:set("visibility", "hidden") end
function methods:Enable() self.element.disabled = false end
function methods:Disable() self.element.disabled = true end
function methods:IsEnabled() return not self.element.disabled end
function methods:GetName() return inner[self].name end
function methods:GetParent() return self.element.parent and by_id[self.element.parent.id] end
function methods:GetChild(index) return children_of(self)[index + 1] end
function methods:GetChildCount() return #children_of(self) end
function methods:AddChild(child) child.element:move(self.element) end
function methods:GetWidth() return (size_of(self.element)) end
function methods:GetHeight() return (select(2, size_of(self.element))) end
function methods:SetWidth(width) self.element:set("layout.width", math.max(width, 0)) end
function methods:SetHeight(height) self.element:set("layout.height", math.max(height, 0)) end
function methods:SetOpacity(opacity) self.element:set("opacity", math.min(math.max(opacity, 0), 1)) end
function methods:ClearAnchors() self.element:set("layout.anchors", nil) end
function methods:SetChecked(is_checked) self.element.value = is_checked and true or false end
function methods:IsChecked() return self.element.value == true end
function methods:SetFocus() self.element:focus() end
function methods:PlayAnimation(name) self.element:play((name:gsub("%.", "_"))) end
function methods:StopAnimation(name) self.element:stop((name:gsub("%.", "_"))) end

function methods:IsVisible()
  local element = self.element
  while element do
    if not element.visible then return false end
    element = element.parent
  end
  return true
end

function methods:SetAnchor(point, relative_point, frame, offset)
  local edge = EDGES[point] or error("SetAnchor takes an AnchorPoint", 2)
  local to = frame and frame.element.id or nil
  self.element:set("layout.anchors." .. edge, { to = to, edge = EDGES[relative_point], offset = offset or 0 })
end

function methods:SetText(value)
  local element, text = self.element, tostring(value or "")
  local kind = element:get("kind")
  if kind == "dropdown" then element:set("widget.options", { { value = text, text = text } }) end
  if kind == "text_field" or kind == "dropdown" then
    element.value = text
  elseif element:get("rich") then
    element.text = to_rich(text)
  else
    element:set("data.text", text)
  end
end

function methods:GetText()
  local element = self.element
  local kind, text = element:get("kind"), element:get("text")
  if kind == "text_field" then return tostring(element.value or "") end
  if kind == "dropdown" then return Localize(tostring(element.value or "")) end
  if type(text) == "table" then return Localize(text.key) end
  return text and from_rich(text) or Localize(element:get("data.text") or "")
end

function methods:GetTextHeight()
  local element = self.element
  local probe = add_unseen({
    style = element:get("style"), text_style = element:get("text_style"), rich = true, text = to_rich(self:GetText()),
    layout = { width = self:GetWidth() },
  })
  local height = probe.rect.height
  probe:remove()
  return height
end

function methods:AddMessage(text, red, green, blue)
  local element = self.element
  local function byte(share) return math.floor(math.min(math.max(share or 1, 0), 1) * 255 + 0.5) end
  local lines = inner[self].lines or {}
  local color = ("[color=#%02x%02x%02x]"):format(byte(red), byte(green), byte(blue))
  lines[#lines + 1] = color .. to_rich(tostring(text)) .. "[/]"
  if #lines > MOST_MESSAGES then table.remove(lines, 1) end
  inner[self].lines, element.text = lines, table.concat(lines, "\n")
end

function methods:GetValue() return share_of(self) * (inner[self].maximum or 1) end

function methods:SetValue(value)
  local element = self.element
  local maximum, old = inner[self].maximum or 1, element.value
  local share = maximum > 0 and math.min(math.max(value / maximum, 0), 1) or 0
  element.value = element:get("widget.vertical") and 1 - share or share
  if element:get("kind") == "slider" and element.value ~= old then
    place_thumb(self)
    run(self, "OnValueChanged", self:GetValue())
  end
end

function methods:SetMaximum(maximum)
  local value = self:GetValue()
  inner[self].maximum = maximum
  self:SetValue(value)
end

---@type table<string, fun(frame: Frame, value: string, is_true: boolean)>
local NATIVE = {
  text = function(frame, value) frame:SetText(Localize(value)) end,
  font = function(frame, value) frame.element:set("text_style", value) end,
  visible = function(frame, _, is_true) frame.element:set("visibility", is_true and "visible" or "hidden") end,
  enabled = function(frame, _, is_true) frame.element.disabled = not is_true end,
  clickable = function(frame, _, is_true) frame.element:set("click_through", not is_true) end,
  checked = function(frame, _, is_true) frame:SetChecked(is_true) end,
  masked = function(frame, _, is_true) frame.element:set("widget.password", is_true) end,
  progress = function(frame, value) frame.element.value = math.min(math.max(tonumber(value) or 0, 0), 1) end,
}

function methods:SetProperty(name, value)
  local element, key, text = self.element, name:lower():gsub("%.", "_"), tostring(value)
  local word = text:lower()
  local color = #text == 8 and text:find("^%x+$") and "#" .. text:sub(3) .. text:sub(1, 2)
  element:set("data.properties." .. key, text)
  if NATIVE[key] then
    NATIVE[key](self, text, word == "true" or word == "1")
  elseif color then
    element:set(key == "color" and "tint" or key == "enabledtextcolor" and "color" or "data.colors." .. key, color)
  elseif ({ left = 1, center = 1, right = 1, top = 1, bottom = 1 })[word] then
    element:set("data.alignments." .. key, word)
  elseif word:find("%.htex$") or word:find("%.png$") then
    local path = word:gsub("[\\/]+", "/"):match("^/?(.*)%.")
    element:set("data.images." .. key, FrameUi.images[path] or ("images/" .. path .. ".png"))
  elseif word == "" then
    element:set("data.images." .. key, nil)
  end
end

function methods:GetProperty(name) return self.element:get("data.properties." .. name:lower():gsub("%.", "_")) or "" end

for method, trigger in pairs({
  SetClickedHandler = "click", SetOnEnterHandler = "enter", SetOnLeaveHandler = "leave",
  SetOnValueChangedHandler = "change",
}) do
  methods[method] = function(frame, handler)
    listen(frame, trigger)
    inner[frame].handlers[TRIGGERS[trigger]] = handler
  end
end

-- A list that the game sends is the handler's arguments, and any other value its only one.
function methods:RegisterEvent(event, handler)
  local events = inner[self].events
  if events[event] == nil then
    game.on(event, function(value)
      if type(value) == "table" and #value > 0 then
        events[event](self, table.unpack(value))
      else
        events[event](self, value)
      end
    end)
  end
  events[event] = handler
end

-- Elements call this for every trigger that has a handler.
---@param event Event
function frame_event(event)
  local frame, trigger = by_id[event.element.id], event.trigger
  if not frame then return end
  if trigger == "click" and inner[frame].step then inner[frame].step() end
  if trigger == "change" then
    place_thumb(frame)
    run(frame, "OnValueChanged", frame:GetValue())
  elseif trigger == "drop" then
    run(frame, "OnDrop", by_id[event.value])
  else
    run(frame, trigger == "key" and KEYS[event.value] or TRIGGERS[trigger] or "")
  end
end

-- What a screen's script calls

-- Tries a function that the game has registered. If there is none, it says so once, and returns nothing.
---@param name string
---@return function
local function stand_in(name)
  local is_reported = false
  return function(...)
    local arguments = table.pack(...)
    for index = 1, arguments.n do
      local argument = arguments[index]
      if inner[argument] then arguments[index] = inner[argument].name end
      if type(argument) == "function" then arguments[index] = nil end
    end
    local is_answered, answer = pcall(game.call, name, table.unpack(arguments, 1, arguments.n))
    if is_answered then return answer end
    if is_reported then return end
    is_reported = true
    attempt(error, name .. " is the original game's, and does nothing here: " .. tostring(answer), 3)
  end
end

---@param names string[]
function FrameUi.game_functions(names)
  for _, name in ipairs(names) do
    local outer, field = name:match("^(.*)%.(.*)$")
    if outer and env[outer] == nil then env[outer] = {} end
    local holder = outer and env[outer] or env
    if type(holder) == "table" and holder[field or name] == nil then holder[field or name] = stand_in(name) end
  end
end

---@param names string[]
function FrameUi.game_methods(names)
  for _, name in ipairs(names) do methods[name] = methods[name] or stand_in(name) end
end

-- A template gets an element only if a script uses it.
---@param name string
---@param component string
function FrameUi.template(name, component)
  if by_name[name:lower()] then return end
  publish(setmetatable({}, {
    __index = function(frame, key)
      return adopt(add_unseen({ instance = { of = component } }), name, {}, frame)[key]
    end,
  }), name)
end

---@param key string
---@param chunk function
function FrameUi.handler(key, chunk)
  attempt(function()
    local handler = chunk()
    if type(handler) == "function" then handlers[key] = handler else print(key .. " returns no function") end
  end)
end

---@type Frame[]
local designed = {}
publish(adopt(root, "TopFrame", designed), "TopGameFrame")

function FrameUi.start()
  set_going(designed)
  for _, frame in ipairs(designed) do run(frame, "OnLoad") end
end

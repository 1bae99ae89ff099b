-- Making frames of elements, templates and clones; their parents, order and visibility.

local methods, types, owns, by_id, run = FrameUi.methods, FrameUi.types, FrameUi.owns, FrameUi.by_id, FrameUi.run
local root = self

-- Removed clones whose elements may wait before Lua is asked which of them scripts still hold.
local MOST_REMOVED = 64

-- Frames with no parent lie in here, where nothing is drawn.
---@type Element?
local wings
-- What stands for each template and the frames in it until one is used, by their names.
---@type table<string, Frame>
local unused = {}
-- The elements of the clones that have been taken from their parents, by their ids.
---@type table<string, Element>
local removed = {}
local removed_count, kept_count = 0, 0

---@return Element
local function get_wings()
  wings = wings or root:add({ name = "No parent", visibility = "hidden", layout = { width = "fill", height = "fill" } })
  return wings
end

---@param original table
---@return table
local function copy(original)
  local fields = {}
  for key, value in pairs(original) do fields[key] = value end
  return fields
end

-- Calls a function for a frame and all inside it, parents first.
---@param frame Frame
---@param visit fun(frame: Frame, own: Own)
local function each(frame, visit)
  local own = owns[frame]
  visit(frame, own)
  for _, child in ipairs(own.children) do each(child, visit) end
end

-- Makes a frame of one element, as the last child of its parent.
---@param element Element
---@param name string
---@param parent Frame?
---@param frame Frame
---@return Own
local function new_frame(element, name, parent, frame)
  local fields = element:get("data") or {}
  local frame_type = types[fields.type or element:get("kind") == "text_field" and "textfield"] or types.frame
  local own = {
    element = element, id = element.id, name = name, type = frame_type, parent = parent, children = {},
    level = fields.level or 0, keys = fields.handlers or {}, handlers = {}, properties = fields.properties or {},
    colors = fields.colors, images = fields.images, alignments = fields.alignments,
  }
  owns[setmetatable(frame, frame_type.metatable)], by_id[own.id], frame.id = own, frame, fields.id or 0
  local above = parent and owns[parent]
  if above then above.children[#above.children + 1] = frame end
  own.font = FrameUi.fonts[(own.properties.font or ""):lower()] or above and above.font or FrameUi.first_font
  FrameUi.publish(frame, name)
  return own
end

-- What follows once a frame has all its children.
---@param frame Frame
---@param own Own
local function set_up(frame, own)
  if own.keys.OnUpdate then FrameUi.keep_time(own) end
  if own.type.set_up then own.type.set_up(frame, own) end
end

---@param element Element
---@param name string
---@param parent Frame?
---@param is_template boolean
---@return Frame
local function adopt(element, name, parent, is_template)
  local frame = is_template and unused[name] or {}
  unused[name] = nil
  local own = new_frame(element, name, parent, frame)
  for _, child in ipairs(element.children) do
    local is_copy = not is_template and child.id:find("/", 1, true)
    adopt(child, is_copy and name .. "_" .. child.name or child.name, frame, is_template)
  end
  -- An element keeps its id when it is renamed, so that scripts still find it by the name that it was imported with.
  local first_name = own.id:gsub("/", "_")
  if not is_template and not FrameUi.by_name[first_name:lower()] and _G[first_name] == nil then
    FrameUi.publish(frame, first_name)
  end
  set_up(frame, own)
  return frame
end

function FrameUi.adopt_screen()
  FrameUi.top = adopt(root, "TopFrame", nil, false)
  FrameUi.publish(FrameUi.top, "TopGameFrame")
end

-- A template gets an element only if a script uses it, or a frame in it.
---@param instance { of: string } spelled so that renaming the component reaches it
---@param names string[] its own, and then those of the frames in it
function FrameUi.template(instance, names)
  local function make() adopt(get_wings():add({ instance = instance }), names[1], nil, true) end
  local metatable = {
    __index = function(frame, key)
      setmetatable(frame, nil)
      make()
      return frame[key]
    end,
  }
  for _, name in ipairs(names) do
    if not FrameUi.by_name[name:lower()] then
      unused[name] = setmetatable({}, metatable)
      FrameUi.publish(unused[name], name)
    end
  end
end

---@param frame Frame
local function load_frame(frame)
  local own = owns[frame]
  if not own.is_loaded then
    own.is_loaded = true
    run(frame, "OnLoad")
  end
  for _, child in ipairs(copy(own.children)) do load_frame(child) end
end

-- Notes which frames show, so that the elements' own triggers tell of other changes only.
---@param frame Frame
local function note_shown(frame)
  each(frame, function(inner, own)
    if own.keys.OnShow or own.keys.OnHide then own.was_shown = FrameUi.is_shown(inner) end
  end)
  FrameUi.note_change()
end

function FrameUi.start()
  note_shown(FrameUi.top)
  load_frame(FrameUi.top)
end

-- Clones

---@param original Frame
---@param element Element
---@param name string
---@param parent Frame?
---@param prefix string what the ids of the copy's elements start with
---@return Frame
local function adopt_copy(original, element, name, parent, prefix)
  local frame, source = {}, owns[original]
  local own = new_frame(element, name, parent, frame)
  own.is_clone, own.level, frame.id = true, 0, original.id
  own.handlers, own.properties = copy(source.handlers), copy(source.properties)
  own.font, own.text, own.is_focusable = source.font, source.text, source.is_focusable
  FrameUi.copy_animations(source, frame)
  for _, child in ipairs(element.children) do
    local theirs = by_id[child.id:sub(#prefix + 1)]
    -- Any other is a part that its frame makes for itself.
    if theirs then adopt_copy(theirs, child, name .. "_" .. owns[theirs].name, frame, prefix) else child:remove() end
  end
  set_up(frame, own)
  if own.type.copy then own.type.copy(source, frame, own) end
  return frame
end

function methods:Clone()
  local own = owns[self]
  local name
  repeat
    own.clones = (own.clones or 0) + 1
    name = own.name:gsub("[/@]", "_") .. "_" .. own.clones
  until not by_id[name] and not removed[name]
  local element = own.element:copy(get_wings(), name)
  element:set("layout.anchors", nil)
  return adopt_copy(self, element, name, nil, name .. "/")
end

-- Removes the elements of the clones that no script holds any more.
local function sweep()
  collectgarbage()
  kept_count = 0
  for id, element in pairs(removed) do
    if by_id[id] then
      kept_count = kept_count + 1
    else
      removed[id] = nil
      if element.exists then element:remove() end
    end
  end
  removed_count = kept_count
end

-- Parents and order

---@param frame Frame
local function leave_parent(frame)
  local parent = owns[frame].parent
  local siblings = parent and owns[parent].children or {}
  for index = #siblings, 1, -1 do
    if siblings[index] == frame then return table.remove(siblings, index) end
  end
end

-- Puts a frame among a parent's children. With no index, it goes after all whose level is not higher.
---@param frame Frame
---@param parent Frame
---@param index integer?
local function place(frame, parent, index)
  local own, above = owns[frame], owns[parent]
  own.element:move(above.element)
  leave_parent(frame)
  local siblings = above.children
  if not index then
    index = 1
    while siblings[index] and owns[siblings[index]].level <= own.level do index = index + 1 end
  end
  index = math.min(index, #siblings + 1)
  table.insert(siblings, index, frame)
  own.parent = parent
  local next_element = siblings[index + 1] and owns[siblings[index + 1]].element
  if not next_element then return end
  for position, element in ipairs(above.element.children) do
    if element == next_element then return own.element:move(above.element, position) end
  end
end

function methods:AddChild(child)
  local own = FrameUi.own(child)
  place(child, self)
  if removed[own.id] then
    removed[own.id] = nil
    each(child, function(inner, theirs) FrameUi.publish(inner, theirs.name) end)
  end
  FrameUi.inherit_font(child)
  note_shown(child)
  own.is_loaded = true
  run(child, "OnLoad")
end

function methods:RemoveAllChildren()
  local children = owns[self].children
  owns[self].children = {}
  for _, child in ipairs(children) do
    local own = owns[child]
    own.parent = nil
    own.element:move(get_wings())
    note_shown(child)
    if own.is_clone then
      -- As globals, the rows of every list that was ever shown would stay.
      each(child, function(inner, theirs)
        if theirs.is_clone and _G[theirs.name] == inner then _G[theirs.name] = nil end
      end)
      removed[own.id], removed_count = own.element, removed_count + 1
    end
  end
  if removed_count > MOST_REMOVED + 2 * kept_count then sweep() end
end

function methods:GetParent() return owns[self].parent end
function methods:GetChild(index) return owns[self].children[index + 1] end
function methods:GetChildCount() return #owns[self].children end
function methods:GetFrameLevel() return owns[self].level end

---@param frame Frame
---@param index integer?
local function reorder(frame, index)
  local parent = owns[frame].parent
  if parent then place(frame, parent, index) end
end

function methods:BringToFront() reorder(self, math.maxinteger) end
function methods:SendToBack() reorder(self, 1) end

function methods:SetFrameLevel(level)
  if owns[self].level == level then return end
  owns[self].level = level
  reorder(self)
end

-- Visibility

function methods:IsVisible()
  local own = owns[self]
  return own.element.visible and (own.parent == nil or methods.IsVisible(own.parent))
end

-- The frames inside hear of it too, whether or not they are visible themselves.
---@param frame Frame
---@param is_visible boolean
function FrameUi.set_visible(frame, is_visible)
  local own = owns[frame]
  if own.element.visible == is_visible then return end
  own.element:set("visibility", is_visible and "visible" or "hidden")
  note_shown(frame)
  if own.parent and methods.IsVisible(own.parent) or is_visible and not own.parent then
    local handler = is_visible and "OnShow" or "OnHide"
    each(frame, function(inner) run(inner, handler) end)
  end
end

function methods:Show() FrameUi.set_visible(self, true) end
function methods:Hide() FrameUi.set_visible(self, false) end

-- Runs OnShow or OnHide if an action or the game has shown or hidden a frame's element.
---@param frame Frame
function FrameUi.follow_showing(frame)
  local own, is_shown = owns[frame], FrameUi.is_shown(frame)
  FrameUi.note_change()
  if own.was_shown == nil or own.was_shown == is_shown then return end
  own.was_shown = is_shown
  run(frame, is_shown and "OnShow" or "OnHide")
end

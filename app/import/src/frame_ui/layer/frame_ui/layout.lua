-- Sizes, anchors and opacity. Scripts give lengths in the dialect's units, and get some back in pixels of the screen.

local methods, owns, clamp = FrameUi.methods, FrameUi.owns, FrameUi.clamp

-- By the numbers of AnchorPoint.
local EDGES = { "top", "right", "bottom", "left", "center_x", "center_y" }
local LONGEST = 500000

local POINT = { __eq = function(a, b) return a.x == b.x and a.y == b.y end }

---@param x number|{ x: number, y: number }|nil
---@param y number?
---@return { x: number, y: number }
function Point(x, y)
  if type(x) == "table" then x, y = x.x, x.y end
  return setmetatable({ x = x or 0, y = y or 0 }, POINT)
end

---@param left number?
---@param top number?
---@param right number?
---@param bottom number?
---@return { left: number, top: number, right: number, bottom: number }
function Rect(left, top, right, bottom)
  return { left = left or 0, top = top or 0, right = right or 0, bottom = bottom or 0 }
end

function GetUIScale() return Point(ui.scale()) end

-- A frame's rectangle in pixels of the screen.
---@param own Own
---@return { x: number, y: number, width: number, height: number }
local function in_pixels(own)
  local rect, _, scale = own.element.rect, ui.scale()
  return { x = rect.x * scale, y = rect.y * scale, width = rect.width * scale, height = rect.height * scale }
end
FrameUi.in_pixels = in_pixels

-- The same in the dialect's units.
---@param own Own
---@return { x: number, y: number, width: number, height: number }
function FrameUi.in_units(own)
  local rect, across, down = in_pixels(own), ui.scale()
  return { x = rect.x / across, y = rect.y / down, width = rect.width / across, height = rect.height / down }
end

---@param layout table
---@param start string
---@param finish string
---@return boolean
local function is_between(layout, start, finish)
  return layout.anchors ~= nil and layout.anchors[start] ~= nil and layout.anchors[finish] ~= nil
end

-- As in the game, it is in pixels of the screen if two anchors give it, and else in units.
---@param own Own
---@param side "width"|"height"
---@param start string
---@param finish string
---@return number
local function length(own, side, start, finish)
  local layout = own.element:get("layout") or {}
  if is_between(layout, start, finish) or not own.element.parent then return in_pixels(own)[side] end
  return tonumber(layout[side]) or FrameUi.in_units(own)[side]
end

-- A frame's width in Quoin's layout. Reading a rectangle lays the screen out, which a width of its own spares.
---@param own Own
---@return number
function FrameUi.layout_width(own)
  local layout, across, down = own.element:get("layout") or {}, ui.scale()
  local width = not is_between(layout, "left", "right") and tonumber(layout.width)
  return width and width * across / down or own.element.rect.width
end

function methods:GetWidth() return length(owns[self], "width", "left", "right") end
function methods:GetHeight() return length(owns[self], "height", "top", "bottom") end

-- Whole pixels, toward zero. A rectangle has been through single precision.
---@param pixels number
---@return integer
local function whole(pixels) return pixels < 0 and math.ceil(pixels - 0.01) or math.floor(pixels + 0.01) end

function methods:GetX() return whole(in_pixels(owns[self]).x) end
function methods:GetY() return whole(in_pixels(owns[self]).y) end

---@param frame Frame
---@param property string
---@param value any
local function set_layout(frame, property, value)
  owns[frame].element:set(property, value)
  FrameUi.note_change()
end

-- A script that divides by zero gets a number that an element cannot hold.
---@param number number
---@param least number
---@return number
local function usable(number, least) return number == number and clamp(number + 0, least, LONGEST) or 0 end

function methods:SetWidth(width) set_layout(self, "layout.width", usable(width, 0)) end
function methods:SetHeight(height) set_layout(self, "layout.height", usable(height, 0)) end

function methods:SetSize(width, height)
  methods.SetWidth(self, width)
  methods.SetHeight(self, height)
end

---@param point integer
---@return string
local function edge_of(point) return EDGES[point] or error("an anchor's point has to be one of AnchorPoint", 3) end

function methods:SetAnchor(point, relative_point, frame, offset)
  local own, edge = owns[self], edge_of(point)
  local to = frame and FrameUi.own(frame).id
  -- An anchor holds its target alive.
  own.targets = own.targets or {}
  own.targets[edge] = frame
  local anchor = { to = to, edge = EDGES[relative_point], offset = usable(offset or 0, -LONGEST) }
  set_layout(self, "layout.anchors." .. edge, anchor)
end

function methods:ClearAnchor(point)
  local property = "layout.anchors." .. edge_of(point)
  if owns[self].element:get(property) then set_layout(self, property, nil) end
end

function methods:ClearAnchors()
  owns[self].targets = nil
  set_layout(self, "layout.anchors", nil)
end

function methods:SetOpacity(opacity) owns[self].element:set("opacity", math.min(usable(opacity, 0), 1)) end

function methods:GetOpacity(inherits)
  local own = owns[self]
  local above = inherits ~= false and own.parent and methods.GetOpacity(own.parent) or 1
  return (own.element:get("opacity") or 1) * above
end

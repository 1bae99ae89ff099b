-- Combo boxes. As in the game, they share one list, which the interface makes of frames with these names.

local owns, run, frame_methods = FrameUi.owns, FrameUi.run, FrameUi.methods

local POPUP, CONTAINER, ITEM = "ComboBoxDropdownFrame", "ComboBoxDropdownContainer", "ComboBoxItemTemplate"
local ITEM_HEIGHT, BORDER = 60, 8

local combo = FrameUi.new_type("combobox")
local methods = combo.methods
combo.is_focusable = true
combo.defaults.maxdropheight = "600"

-- The one that a click elsewhere closes.
---@type Frame?
local active

function combo.set_up(_, own) own.items, own.selected, own.is_open = {}, -1, false end

function combo.copy(source, _, own)
  for index, item in ipairs(source.items) do
    own.items[index] = { text = item.text, data = item.data, color = item.color }
  end
  own.selected, own.element.state = source.selected, nil
end

-- Items count from 1.

function methods:AddItem(text, user_data)
  table.insert(owns[self].items, { text = tostring(text), data = tostring(user_data or "") })
end

function methods:ClearItems()
  owns[self].items, owns[self].selected = {}, -1
  frame_methods.SetText(self, "")
end

function methods:GetItemCount() return #owns[self].items end
function methods:GetItemText(index) return (owns[self].items[index] or { text = "" }).text end
function methods:GetItemUserData(index) return (owns[self].items[index] or { data = "" }).data end
function methods:GetSelectedIndex() return owns[self].selected end
function methods:GetSelectedText() return methods.GetItemText(self, owns[self].selected) end
function methods:GetSelectedUserData() return methods.GetItemUserData(self, owns[self].selected) end

function methods:SetItemColor(index, color)
  local item = owns[self].items[index]
  if item then item.color = color end
end

-- 0 selects nothing.
function methods:SetSelectedIndex(index)
  if index < 0 or index > #owns[self].items then return end
  owns[self].selected = index
  frame_methods.SetText(self, methods.GetSelectedText(self))
  run(self, "OnSelectionChanged", index, methods.GetSelectedText(self), methods.GetSelectedUserData(self))
end

function methods:GetMaxDropHeight()
  return math.max(tonumber(FrameUi.property(owns[self], "maxdropheight")) or 600, ITEM_HEIGHT)
end

function methods:SetMaxDropHeight(height) owns[self].properties.maxdropheight = tostring(height) end
function methods:SetPopupFrame(popup) owns[self].popup = popup end
function methods:IsOpen() return owns[self].is_open end

FrameUi.add_setters(methods, {
  SetOnDismissHandler = "OnDismiss", SetOnClickedHandler = "OnClicked", SetOnSelectionChanged = "OnSelectionChanged",
})

function combo.after_left_click(frame) run(frame, "OnClicked") end

---@param frame Frame
local function dismiss(frame)
  methods.Close(frame)
  run(frame, "OnDismiss")
end

---@param own Own
---@param offset number
local function scroll_to(own, offset)
  own.scroll = FrameUi.clamp(offset, 0, #own.rows * ITEM_HEIGHT - own.view_height)
  for index, row in ipairs(own.rows) do
    row:SetAnchor(AnchorPoint.TOP, AnchorPoint.TOP, nil, (index - 1) * ITEM_HEIGHT - own.scroll)
  end
end

---@param frame Frame
---@param template Frame
---@param index integer
---@return Frame
local function new_row(frame, template, index)
  local row, item = template:Clone(), owns[frame].items[index]
  row:SetText(item.text)
  if item.color then row:SetProperty("TextColor", item.color) end
  if index == owns[frame].selected then
    row:SetProperty("Checkable", "true")
    row:SetProperty("Checked", "true")
  end
  row:SetProperty("ClippedByParent", "true")
  row:SetAnchor(AnchorPoint.LEFT, AnchorPoint.LEFT, nil, 0)
  row:SetAnchor(AnchorPoint.RIGHT, AnchorPoint.RIGHT, nil, 0)
  row:Show()
  owns[row].after_click = function()
    methods.SetSelectedIndex(frame, index)
    dismiss(frame)
  end
  return row
end

-- Fills the list, and shows it under the box.
---@param frame Frame
---@param own Own
local function show_list(frame, own)
  local popup, container, template = getglobal(POPUP), getglobal(CONTAINER), getglobal(ITEM)
  if not (popup and container and template) then
    return print(("%s has no list to open without the frames %s, %s and %s"):format(own.name, POPUP, CONTAINER, ITEM))
  end
  container:RemoveAllChildren()
  own.popup, own.container, own.rows = popup, container, {}
  for index in ipairs(own.items) do
    own.rows[index] = new_row(frame, template, index)
    container:AddChild(own.rows[index])
  end
  own.view_height = math.min(#own.rows * ITEM_HEIGHT, methods.GetMaxDropHeight(frame))
  local box = FrameUi.in_units(own)
  popup:ClearAnchors()
  popup:SetAnchor(AnchorPoint.LEFT, AnchorPoint.LEFT, FrameUi.top, box.x)
  popup:SetAnchor(AnchorPoint.TOP, AnchorPoint.TOP, FrameUi.top, box.y + box.height)
  popup:SetSize(box.width, own.view_height + 2 * BORDER)
  popup:BringToFront()
  popup:Show()
  scroll_to(own, own.selected * ITEM_HEIGHT - own.view_height)
end

function methods:Open()
  local own = owns[self]
  if #own.items == 0 then return end
  if active and active ~= self then methods.Close(active) end
  own.is_open, own.element.state, active = true, "Open", self
  show_list(self, own)
end

function methods:Close()
  local own = owns[self]
  if not own.is_open then return end
  if own.container then own.container:RemoveAllChildren() end
  own.is_open, own.element.state, own.container, own.rows = false, nil, nil, nil
  if own.popup then own.popup:Hide() end
  if active == self then active = nil end
end

function methods:Toggle()
  if owns[self].is_open then methods.Close(self) else methods.Open(self) end
end

---@return boolean
local function is_mouse_on_list()
  local popup = active and owns[active].popup
  return popup ~= nil and popup:IsVisible() and FrameUi.is_under_mouse(popup)
end

-- Closes the open combo box unless the mouse is on it or its list. Returns whether it did, which uses the press up.
---@return boolean
function FrameUi.dismiss_combo_box()
  if not active or FrameUi.is_under_mouse(active) or is_mouse_on_list() then return false end
  dismiss(active)
  return true
end

-- Returns whether the wheel was over the open list.
---@param notches integer
---@return boolean
function FrameUi.scroll_combo_box(notches)
  local own = is_mouse_on_list() and owns[active]
  if not (own and own.rows) then return false end
  scroll_to(own, own.scroll - notches * ITEM_HEIGHT)
  return true
end

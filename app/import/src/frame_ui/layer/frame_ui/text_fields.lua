-- Text fields. The element edits the text, and the layer remembers the links in it.

local owns, markup, is_true = FrameUi.owns, FrameUi.markup, FrameUi.is_true

local field = FrameUi.new_type("textfield")
local methods = field.methods
field.is_focusable = true
field.defaults.acceptstab = "false"
field.defaults.enabledtextcolor, field.defaults.disabledtextcolor = "FFFFFFFF", "FF808080"

---@param own Own
---@return string
local function shown_text(own) return tostring(own.element.value or "") end

---@param own Own
local function put_caret_at_end(own)
  local length = #shown_text(own)
  own.element:select(length, length)
end

-- Quoin selects all of a field that takes the focus, and the game leaves the caret after the text.
function field.take_focus(own)
  own.element:focus()
  put_caret_at_end(own)
end

function field.set_text(own, text)
  own.element.value, own.links = markup.to_plain(text)
  own.whole_text = text
  if ui.focused() == own.element then put_caret_at_end(own) end
end

-- A link is still there if its label is.
function field.get_text(own)
  local text, pieces, at = shown_text(own), {}, 1
  if own.whole_text and markup.to_plain(own.whole_text) == text then return own.whole_text end
  for _, link in ipairs(own.links or {}) do
    local first, last = text:find(link.label, at, true)
    if first then pieces[#pieces + 1], at = text:sub(at, first - 1) .. link.markup, last + 1 end
  end
  return table.concat(pieces) .. text:sub(at)
end

function field.copy(source, _, own) own.links, own.whole_text = source.links, source.whole_text end

function field.key_down(frame, own, key)
  local selection = key == "tab" and methods.AcceptsTab(frame) and own.element.selection
  if not selection then return end
  local text = shown_text(own)
  local before = text:sub(1, math.min(selection.from, selection.to)) .. "\t"
  own.element.value = before .. text:sub(math.max(selection.from, selection.to) + 1)
  own.element:select(#before, #before)
end

function methods:AcceptsTab() return is_true(FrameUi.property(owns[self], "acceptstab")) end
function methods:SetAcceptsTab(accepts) owns[self].properties.acceptstab = accepts and "true" or "false" end
function methods:SetTextMasked(is_masked) owns[self].element:set("widget.password", is_masked and true or false) end

FrameUi.hold_properties(field, {
  masked = {
    get = function(_, own) return own.element:get("widget.password") == true end,
    set = function(frame, _, value) methods.SetTextMasked(frame, is_true(value)) end,
  },
})

function methods:SetTextAreaOffset(rect)
  local sides = { rect.top, rect.right, rect.bottom, rect.left }
  for index, side in ipairs(sides) do sides[index] = math.max(side, 0) end
  owns[self].element:set("layout.padding", sides)
end

function methods:GetTextAreaOffset()
  local sides = owns[self].element:get("layout.padding") or 0
  if type(sides) == "number" then return Rect(sides, sides, sides, sides) end
  return Rect(sides[4], sides[1], sides[2], sides[3])
end

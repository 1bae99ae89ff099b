-- A frame's text and its font.

local methods, owns, markup = FrameUi.methods, FrameUi.owns, FrameUi.markup

function methods:SetText(value)
  local own, text = owns[self], tostring(value or "")
  if own.type.set_text then return own.type.set_text(own, text) end
  if own.text == text then return end
  own.text = text
  if own.element:get("rich") then own.element.text = markup.to_rich(text) end
end

function methods:GetText()
  local own = owns[self]
  if own.type.get_text then return own.type.get_text(own) end
  if own.text then return own.text end
  local text = own.element:get("text")
  if type(text) == "table" then return Localize(text.key) end
  return text and markup.from_rich(text) or Localize(own.element:get("data.text") or "")
end

-- The size of some text in a frame's font, in lines no longer than a width of Quoin's layout.
---@param own Own
---@param text string
---@param width number?
---@return number, number
function FrameUi.measure(own, text, width)
  if own.font and not own.element:get("text_style") then own.element:set("text_style", own.font) end
  return own.element:measure_text((markup.to_plain(text)), width)
end

function methods:GetTextWidth() return (FrameUi.measure(owns[self], methods.GetText(self))) end

function methods:GetTextHeight()
  local own, text = owns[self], methods.GetText(self)
  if text == "" then return 0 end
  return (select(2, FrameUi.measure(own, text, FrameUi.layout_width(own))))
end

-- Gives a frame and those inside it the fonts that they name, or else their parents'.
---@param frame Frame
function FrameUi.inherit_font(frame)
  local own = owns[frame]
  local font = FrameUi.fonts[(own.properties.font or ""):lower()] or own.parent and owns[own.parent].font or own.font
  if font == own.font then return end
  -- A text style that was chosen in the editor stays.
  if own.element:get("text_style") == own.font then own.element:set("text_style", font) end
  own.font = font
  FrameUi.note_change()
  for _, child in ipairs(own.children) do FrameUi.inherit_font(child) end
end

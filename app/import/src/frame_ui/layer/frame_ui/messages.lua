-- Scrolling message frames. The messages are one text in a child element, which moves by whole lines.

local owns, by_id, clamp = FrameUi.owns, FrameUi.by_id, FrameUi.clamp

local MOST_MESSAGES, LINES_PER_NOTCH = 51, 3

local log = FrameUi.new_type("scrollingmessageframe")
local methods = log.methods

-- The ids of the frames that have messages.
---@type table<string, boolean>
local filled = {}

function log.set_up(_, own) own.messages, own.first_line, own.is_at_end = {}, 0, true end

-- The first line that shows when the last one does, and the height of a line. Each message is measured once.
---@param own Own
---@return integer, number
local function measure(own)
  local rect, _, line_height = own.element.rect, FrameUi.measure(own, "x")
  local lines = 0
  for _, message in ipairs(own.messages) do
    if message.width ~= rect.width or message.font ~= own.font then
      local _, height = FrameUi.measure(own, message.text, rect.width)
      message.width, message.font, message.lines = rect.width, own.font, math.floor(height / line_height + 0.5)
    end
    lines = lines + message.lines
  end
  return math.max(lines - math.floor(rect.height / line_height + 0.01), 0), line_height
end

---@param own Own
---@param line integer
local function scroll_to(own, line)
  local last, line_height = measure(own)
  own.first_line = clamp(line, 0, last)
  own.is_at_end = own.first_line == last
  if not own.lines then return end
  own.lines:set("text_style", own.element:get("text_style"))
  own.lines:set("layout.anchors.top.offset", -own.first_line * line_height)
end

table.insert(FrameUi.after_changes, function()
  for id in pairs(filled) do
    local own = owns[by_id[id]]
    if not own then
      filled[id] = nil
    elseif own.shape ~= table.concat({ own.element.rect.width, own.element.rect.height, own.font }, " ") then
      own.shape = table.concat({ own.element.rect.width, own.element.rect.height, own.font }, " ")
      scroll_to(own, own.is_at_end and math.maxinteger or own.first_line)
    end
  end
end)

---@param own Own
local function show_messages(own)
  if not own.lines then
    local id, flush = own.id, { offset = 0 }
    own.lines = own.element:add({
      name = "Messages", rich = true, clip_to_parent = true,
      layout = { anchors = { left = flush, right = flush, top = flush } },
    })
    own.lines:move(own.element, 1)
    own.lines:on("link", function(event) FrameUi.follow_link(by_id[id], event.value) end)
    filled[id] = true
  end
  local texts = {}
  for index, message in ipairs(own.messages) do texts[index] = message.rich end
  own.lines.text = table.concat(texts, "\n")
  scroll_to(own, math.maxinteger)
end

---@param share number?
---@return integer
local function byte(share) return math.floor(clamp(share or 1, 0, 1) * 255 + 0.5) end

function methods:AddMessage(message, red, green, blue)
  local own, text = owns[self], tostring(message or "")
  if text == "" then return end
  local color = ("[color=#%02x%02x%02x]"):format(byte(red), byte(green), byte(blue))
  table.insert(own.messages, { text = text, rich = color .. FrameUi.markup.to_rich(text) .. "[/]" })
  if #own.messages > MOST_MESSAGES then table.remove(own.messages, 1) end
  show_messages(own)
end

function methods:Clear()
  owns[self].messages = {}
  show_messages(owns[self])
end

function methods:IsAtTop() return owns[self].first_line == 0 end
function methods:IsAtBottom() return owns[self].first_line >= measure(owns[self]) end
function methods:ScrollUp() scroll_to(owns[self], owns[self].first_line - 1) end
function methods:ScrollDown() scroll_to(owns[self], owns[self].first_line + 1) end
function methods:ScrollToTop() scroll_to(owns[self], 0) end
function methods:ScrollToBottom() scroll_to(owns[self], math.maxinteger) end

function log.wheel(_, own, notches)
  scroll_to(own, own.first_line - notches * LINES_PER_NOTCH)
  return true
end

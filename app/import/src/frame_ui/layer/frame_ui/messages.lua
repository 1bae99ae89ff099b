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

-- The element that shows a frame's messages.
---@param own Own
---@return Element
local function lines_of(own)
  if own.lines then return own.lines end
  local id, flush = own.id, { offset = 0 }
  own.lines = own.element:add({
    name = "Messages", rich = true, clip_to_parent = true,
    layout = { anchors = { left = flush, right = flush, top = flush } },
  })
  own.lines:move(own.element, 1)
  own.lines:on("link", function(event) FrameUi.follow_link(by_id[id], event.value) end)
  return own.lines
end

-- Brings the text up to date, and scrolls. With no line, it stays at the end or where it is.
---@param own Own
---@param line integer?
local function show(own, line)
  local last, line_height = measure(own)
  own.first_line = clamp(line or own.is_at_end and last or own.first_line, 0, last)
  own.is_at_end = own.first_line == last
  if not filled[own.id] then return end
  local lines = lines_of(own)
  if own.has_news then
    local texts = {}
    for index, message in ipairs(own.messages) do texts[index] = message.rich end
    lines.text, own.has_news = table.concat(texts, "\n"), false
  end
  lines:set("text_style", own.element:get("text_style"))
  lines:set("layout.anchors.top.offset", -own.first_line * line_height)
end

table.insert(FrameUi.after_changes, function()
  for id in pairs(filled) do
    local own = owns[by_id[id]]
    local rect = own and own.element.rect
    local shape = own and table.concat({ rect.width, rect.height, own.font }, " ")
    if not own then
      filled[id] = nil
    elseif own.has_news or own.shape ~= shape then
      own.shape = shape
      show(own)
    end
  end
end)

-- Many messages may come at once, so they are set when the script has ended.
---@param own Own
local function note_news(own)
  filled[own.id], own.has_news, own.is_at_end = true, true, true
  FrameUi.note_change()
end

---@param own Own
---@return integer
local function first_line(own)
  if own.has_news then show(own) end
  return own.first_line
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
  note_news(own)
end

function methods:Clear()
  owns[self].messages = {}
  note_news(owns[self])
end

function methods:IsAtTop() return first_line(owns[self]) == 0 end
function methods:IsAtBottom() return first_line(owns[self]) >= measure(owns[self]) end
function methods:ScrollUp() show(owns[self], first_line(owns[self]) - 1) end
function methods:ScrollDown() show(owns[self], first_line(owns[self]) + 1) end
function methods:ScrollToTop() show(owns[self], 0) end
function methods:ScrollToBottom() show(owns[self], math.maxinteger) end

function log.wheel(_, own, notches)
  show(own, first_line(own) - notches * LINES_PER_NOTCH)
  return true
end

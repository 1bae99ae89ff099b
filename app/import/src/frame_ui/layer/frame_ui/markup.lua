-- Frame UI's inline colours and links, and its translations.

local markup = {}
FrameUi.markup = markup

---@class MarkupReader
---@field words fun(words: string): string
---@field color fun(argb: string?): string
---@field link fun(target: string, label: string, whole: string): string

-- Calls one of the reader's functions for each piece of a text, and joins what they return.
---@param text string
---@param reader MarkupReader
---@return string
local function convert(text, reader)
  local pieces, at = {}, 1
  while true do
    local bar = text:find("|", at, true)
    pieces[#pieces + 1] = reader.words(text:sub(at, bar and bar - 1))
    if not bar then return table.concat(pieces) end
    local argb = text:match("^|[cC](%x%x%x%x%x%x%x%x)", bar)
    local target, label, after = text:match("^|[hH]([^|:]*:[^|]*)|h(.-)|h()", bar)
    if argb then
      pieces[#pieces + 1], at = reader.color(argb), bar + 10
    elseif text:find("^|[rR]", bar) then
      pieces[#pieces + 1], at = reader.color(nil), bar + 2
    elseif target then
      pieces[#pieces + 1], at = reader.link(target, label, text:sub(bar, after - 1)), after
    else
      pieces[#pieces + 1], at = "|", bar + 1
    end
  end
end

---@param words string
---@return string
local function escaped(words) return (words:gsub("%[", "[[")) end

-- AARRGGBB as Quoin spells it.
---@param argb string
---@return string
function markup.color(argb) return "#" .. argb:sub(3) .. argb:sub(1, 2) end

-- One of Quoin's colours as AARRGGBB.
---@param color string
---@return string
function markup.argb(color) return ((color .. "ff"):sub(8, 9) .. color:sub(2, 7)):upper() end

-- A link's target as it was before to_rich.
---@param target string
---@return string
function markup.target(target)
  return (target:gsub("%%%x%x", { ["%25"] = "%", ["%5B"] = "[", ["%5D"] = "]" }))
end

---@param text string
---@return string
function markup.to_rich(text)
  if not text:find("|", 1, true) then return escaped(text) end
  local is_colored = false
  local rich = convert(text, {
    words = escaped,
    color = function(argb)
      local closing = is_colored and "[/]" or ""
      is_colored = argb ~= nil
      return argb and closing .. "[color=" .. markup.color(argb) .. "]" or closing
    end,
    link = function(target, label)
      local safe = target:gsub("[%%%[%]]", { ["%"] = "%25", ["["] = "%5B", ["]"] = "%5D" })
      return "[link=" .. safe .. "][u=none]" .. escaped(label) .. "[/][/]"
    end,
  })
  return is_colored and rich .. "[/]" or rich
end

-- Returns the words alone, and each link's label with its markup.
---@param text string
---@return string, { label: string, markup: string }[]
function markup.to_plain(text)
  local links = {}
  if not text:find("|", 1, true) then return text, links end
  local plain = convert(text, {
    words = function(words) return words end,
    color = function() return "" end,
    link = function(_, label, whole)
      links[#links + 1] = { label = label, markup = whole }
      return label
    end,
  })
  return plain, links
end

---@param rich string
---@return string
function markup.from_rich(rich)
  if not rich:find("[", 1, true) then return rich end
  local closings = {}
  local text = rich:gsub("%[%[", "\1"):gsub("%[([^%]]*)%]", function(tag)
    local color, link = tag:match("^color=(#%x+)$"), tag:match("^link=(.*)")
    if tag == "/" then return table.remove(closings) or "" end
    closings[#closings + 1] = color and "|r" or link and "|h" or ""
    if color then return "|c" .. markup.argb(color) end
    return link and "|H" .. markup.target(link) .. "|h" or ""
  end)
  return (text:gsub("\1", "["))
end

---@type table<string, string>
local strings = {}
for key, text in pairs(ui.strings()) do
  -- The table of strings has no empty cells.
  strings[key] = text == "\u{200b}" and "" or markup.from_rich((text:gsub("\\([{}])", "%1"):gsub("''", "'")))
  if _G[key] == nil then _G[key] = strings[key] end
end
FrameUi.strings = strings

---@param key string
---@return string
function Localize(key) return strings[key] or key end

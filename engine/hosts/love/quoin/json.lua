-- Writes Lua's values as JSON, which is how Quoin takes lists and objects.

---@param character string
---@return string
local function escaped(character)
  return ("\\u%04x"):format(character:byte())
end

--- A table with a first item, or with nothing, is a list.
---@param value any
---@return string
local function encode(value)
  local kind, parts = type(value), {}
  if kind == "string" then
    return '"' .. value:gsub('[%z\1-\31"\\]', escaped) .. '"'
  elseif kind == "number" then
    return ("%.17g"):format(value)
  elseif kind == "boolean" then
    return tostring(value)
  elseif kind == "nil" then
    return "null"
  elseif kind ~= "table" then
    error("Quoin's data cannot hold a " .. kind, 0)
  elseif value[1] ~= nil or next(value) == nil then
    for index, item in ipairs(value) do
      parts[index] = encode(item)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do
    table.insert(parts, encode(tostring(key)) .. ":" .. encode(item))
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

return encode

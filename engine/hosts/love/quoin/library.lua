-- Finds Quoin's C library, and turns its failures into errors.

local ffi = require("ffi")
local folder = (...):match("^(.*)%.library$")

ffi.cdef(require(folder .. ".header"))

local FILES = { Windows = "quoin_capi.dll", OSX = "libquoin_capi.dylib" }
local file = FILES[ffi.os] or "libquoin_capi.so"

-- The system cannot load a library out of a .love file, so one that ships lies beside that.
local places = {
  love.filesystem.getSource() .. "/" .. folder:gsub("%.", "/") .. "/" .. file,
  love.filesystem.getSourceBaseDirectory() .. "/" .. file,
  file,
}

---@type table<string, any>
local C
local causes = {}
for _, place in ipairs(places) do
  local is_loaded, loaded = pcall(ffi.load, place)
  if is_loaded then
    C = loaded
    break
  end
  table.insert(causes, loaded)
end
if not C then
  error("Quoin needs " .. file .. " in its folder, or beside the game:\n" .. table.concat(causes, "\n"), 0)
end

--- Hands on what a function returned, unless that failed.
---@generic T
---@param result T
---@return T
local function checked(result)
  if C.quoin_failed() then
    error(ffi.string(C.quoin_error()), 3)
  end
  return result
end

return { C = C, checked = checked }

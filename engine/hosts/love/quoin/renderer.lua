-- Draws Quoin's simple triangles as a mesh.

local ffi = require("ffi")
local C = require((...):match("^(.*)%.renderer$") .. ".library").C

local FORMAT = { { "VertexPosition", "float", 2 }, { "VertexColor", "byte", 4 }, { "VertexTexCoord", "float", 2 } }
local VERTEX_BYTES = 20

-- LÖVE multiplies by the source alone, so for two modes a shader gives what the target is multiplied by.
local FACTOR = [[
uniform float kept;
vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  vec4 source = color * Texel(image, uv);
  return source * kept + 1.0 - source.a;
}]]

---@type table<integer, love.BlendMode>
local MODES = {
  [C.QUOIN_BLEND_NORMAL] = "alpha",
  [C.QUOIN_BLEND_MULTIPLY] = "multiply",
  [C.QUOIN_BLEND_SCREEN] = "screen",
  [C.QUOIN_BLEND_SUBTRACT] = "subtract",
  [C.QUOIN_BLEND_ERASE] = "multiply",
}

---@class quoin.Renderer
---@field textures table<integer, love.Image>
---@field slots table<string, love.Texture>
---@field mesh love.Mesh?
---@field factor love.Shader?
local Renderer = {}
Renderer.__index = Renderer

---@param textures table<integer, love.Image>? those of another renderer, whose UI shares its pages
---@return quoin.Renderer
function Renderer.new(textures)
  return setmetatable({ textures = textures or {}, slots = {} }, Renderer)
end

---@param bytes any
---@param size integer
---@param use fun(data: love.ByteData)
local function with_data(bytes, size, use)
  local data = love.data.newByteData(size)
  ffi.copy(data:getFFIPointer(), bytes, size)
  use(data)
  data:release()
end

---@param upload any a QuoinSimpleUpload
function Renderer:upload(upload)
  if not self.textures[upload.texture] then
    local texture = love.graphics.newImage(love.image.newImageData(upload.side, upload.side))
    texture:setFilter(upload.is_nearest and "nearest" or "linear", upload.is_nearest and "nearest" or "linear")
    self.textures[upload.texture] = texture
  end
  local part, row = love.image.newImageData(upload.width, upload.height), 4 * upload.width
  local pixels = ffi.cast("uint8_t *", part:getFFIPointer())
  for y = 0, upload.height - 1 do
    ffi.copy(pixels + y * row, upload.pixels + y * upload.pitch, row)
  end
  self.textures[upload.texture]:replacePixels(part, 1, 1, upload.x, upload.y)
  part:release()
end

---@param frame any a QuoinSimpleFrame
function Renderer:update_mesh(frame)
  local size, mesh = tonumber(frame.vertices.size) --[[@as integer]], self.mesh
  local is_new = not mesh or mesh:getVertexCount() * VERTEX_BYTES < size
  if not mesh or is_new then
    mesh = love.graphics.newMesh(FORMAT, math.max(2 * size / VERTEX_BYTES, 1), "triangles", "dynamic")
    self.mesh = mesh
  end
  ---@param offset integer
  ---@param length integer
  local function write(offset, length)
    with_data(frame.vertices.bytes + offset, length, function(data)
      mesh:setVertices(data, offset / VERTEX_BYTES + 1)
    end)
  end
  if is_new and size > 0 then
    write(0, size)
  else
    for index = 0, tonumber(frame.vertices.change_count) - 1 do
      local range = frame.vertices.changes[index]
      write(tonumber(range.offset) --[[@as integer]], tonumber(range.size) --[[@as integer]])
    end
  end
  if (is_new or frame.indices.change_count > 0) and frame.indices.size > 0 then
    with_data(frame.indices.bytes, tonumber(frame.indices.size) --[[@as integer]], function(data)
      mesh:setVertexMap(data, "uint32")
    end)
  end
end

---@param call any a QuoinSimpleCall
function Renderer:draw_call(call)
  ---@type love.Texture?
  local texture = self.textures[call.texture]
  if call.slot ~= nil then
    texture = self.slots[ffi.string(call.slot)]
  end
  if not texture then
    return
  end
  love.graphics.push("all")
  love.graphics.setBlendMode(MODES[call.blend], "premultiplied")
  if MODES[call.blend] == "multiply" then
    self.factor = self.factor or love.graphics.newShader(FACTOR)
    self.factor:send("kept", call.blend == C.QUOIN_BLEND_MULTIPLY and 1 or 0)
    love.graphics.setShader(self.factor)
  end
  local scissor = call.scissor
  local x1, y1 = love.graphics.transformPoint(scissor[0], scissor[1])
  local x2, y2 = love.graphics.transformPoint(scissor[0] + scissor[2], scissor[1] + scissor[3])
  love.graphics.intersectScissor(math.min(x1, x2), math.min(y1, y2), math.abs(x2 - x1), math.abs(y2 - y1))
  self.mesh:setTexture(texture)
  self.mesh:setDrawRange(call.first_index + 1, call.index_count)
  love.graphics.draw(self.mesh)
  love.graphics.pop()
end

---@param frame any a QuoinSimpleFrame
function Renderer:draw(frame)
  for index = 0, tonumber(frame.upload_count) - 1 do
    self:upload(frame.uploads[index])
  end
  self:update_mesh(frame)
  for index = 0, tonumber(frame.call_count) - 1 do
    self:draw_call(frame.calls[index])
  end
end

return Renderer

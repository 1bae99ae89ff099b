-- Uses each part of the binding that the sample does not.

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message))
  os.exit(1)
end

local ui = require("quoin").load("ui.quoin")
local text = 'a "b"\\\n\1 é'
ui:set("own", { text = text, number = 0.1, flag = false, list = { 1, { deep = true } } })
ui:push_item("own.list", "last")
assert(ui:get("own.text") == text and ui:get("own.number") == 0.1 and ui:get("own.flag") == false)
assert(ui:get("own.list") == '[1,{"deep":true},"last"]' and ui:get("own.absent") == nil)

local is_opened, cause = pcall(ui.open, ui, "absent")
assert(not is_opened and tostring(cause):find("there is no screen"))
assert(not pcall(ui.set, ui, "own", print) and ui:sound("absent") == nil)

local function middle_of(own)
  local canvas = love.graphics.newCanvas(64, 64)
  canvas:renderTo(function()
    own:draw()
  end)
  return table.concat({ canvas:newImageData():getPixel(60, 4) }, " ")
end

local image, second = love.image.newImageData(2, 2), ui:share()
image:mapPixel(function()
  return 0, 1, 0, 1
end)
for _, own in ipairs({ ui, second }) do
  own:open("main_menu")
  own:set_property("shade", "visibility", "hidden")
end
ui:add_image("images/backdrop.png", image)
second:set_property("backdrop", "image", nil)
second:set_property("backdrop", "texture", "scene")
local scene = love.graphics.newCanvas(2, 2)
scene:renderTo(function()
  love.graphics.clear(0, 0, 1, 1)
end)
second:set_texture("scene", scene)
for _ = 1, 2 do
  ui:update(5, 64, 64)
  second:update(5, 64, 64)
end
assert(middle_of(ui) == "0 1 0 1", middle_of(ui))
assert(middle_of(second) == "0 0 1 1", middle_of(second))
print("passed")
love.event.quit()

-- Runs ui.quoin: love FOLDER [SCREEN [LOCALE [PICTURE.png]]]
-- Given a file for it, it runs for ten seconds of the UI's time, rests, saves the last frame there, and ends.

local quoin = require("quoin")

---@type quoin.Ui
local ui
---@type string?
local picture
local frames = 0

---@param arguments string[]
function love.load(arguments)
  io.stdout:setvbuf("line")
  ui = quoin.load("ui.quoin")
  ui:open(arguments[1] or "main_menu")
  ui:set("@locale", arguments[2] or "en")
  picture = arguments[3]
  if not picture then
    ui:take_input()
  end
  ui:on_call(function(name, values)
    print("a script called " .. name .. " with " .. values)
  end)
end

---@param seconds number
function love.update(seconds)
  if picture then
    seconds = frames >= 1 and frames <= 4 and 2.5 or 0
  end
  for _, event in ipairs(ui:update(seconds)) do
    if event.kind == "clicked" then
      print("clicked " .. event.name)
    elseif event.kind == "changed" then
      print(event.name .. " is " .. event.json)
    elseif event.kind == "log" then
      print(event.text)
    end
  end
  frames = frames + 1
end

function love.draw()
  ui:draw()
  if picture and frames == 16 then
    love.graphics.captureScreenshot(function(image)
      local file = assert(io.open(picture, "wb"))
      file:write(image:encode("png"):getString())
      file:close()
      love.event.quit()
    end)
  end
end

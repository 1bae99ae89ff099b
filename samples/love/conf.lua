---@param settings table
function love.conf(settings)
  settings.window.title = "Quoin in LÖVE"
  settings.window.width, settings.window.height = 1280, 720
  settings.window.resizable = true
  settings.modules.audio = false
end

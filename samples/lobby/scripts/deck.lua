-- Stands in for a game, which would project each sailor's head onto the screen.
local began, drift = ui.seconds(), { 0, 0 }

local function step()
  local seconds, lean = ui.seconds() - began, data.get("lean")
  local sea, points = ui.find("sea").bounds, {}
  drift = { drift[1] + 4 * lean[1], drift[2] + 4 * lean[2] }
  for index = 1, data.get("crew.length") do
    local angle = seconds / 4 + index * 2 * math.pi / data.get("crew.length")
    points[index] = {
      sea.x + drift[1] + sea.width * (0.5 + 0.3 * math.cos(angle)),
      sea.y + drift[2] + sea.height * (0.45 + 0.25 * math.sin(angle)),
    }
  end
  ui.find("plates"):set_row_points(points)
  data.set("seconds", math.floor(seconds))
  ui.after(0, step)
end

step()

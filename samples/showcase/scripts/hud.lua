-- What the abilities do to the ship, and the words that pop up for them.

---@param key string
local function announce(key)
  local toast = self:find("toasts"):clone("toast", { words = { key = key } })
  ui.after(2, function()
    toast:remove()
  end)
end

self:find("lamp"):on("click", function()
  data.set("ship.oil", data.get("ship.oil") - 5)
end)

self:find("gust"):on("click", function()
  data.set("ship.distance", math.max(0, data.get("ship.distance") - 0.1))
  announce("tailwind")
end)

self:find("bell"):on("click", function()
  announce("ding")
end)

-- Stands in for a server: the crew comes, goes and changes places.
local posts = { "Carpenter", "Pilot", "Surgeon", "Sailmaker", "Purser" }
local MOST_LINES = 200
local turn = 0

local function write(line)
  data.push("log", line)
  if data.get("log.length") > MOST_LINES then
    data.remove("log", 0)
  end
end

function say(event)
  if event.value ~= "" then
    write({ kind = "said", who = "You", text = event.value })
    data.set("message", "")
  end
end

local function step()
  turn = turn + 1
  local count = data.get("crew.length")
  if turn % 3 == 0 then
    data.move("crew", count - 1, 0)
  elseif count < 7 then
    local name = posts[turn % #posts + 1]
    data.insert("crew", 0, { id = ui.seconds(), name = name, hp = 100, hp_max = 100, watch = "port", ready = false })
    write({ kind = "notice", text = name .. " came aboard." })
  else
    write({ kind = "notice", text = data.remove("crew", 2).name .. " went ashore." })
  end
  ui.after(3, step)
end

ui.after(3, step)

-- Stands in for the game: skills cost mana and cool down, and chat lines arrive.
local MOST_LINES = 100

local function write(line)
  data.push("chat", line)
  if data.get("chat.length") > MOST_LINES then
    data.remove("chat", 0)
  end
end

function say(event)
  if event.value ~= "" then
    write({ kind = "said", who = "You", text = event.value })
    data.set("message", "")
  end
end

function cast(event)
  local path = "skills." .. event.item
  local skill = data.get(path)
  if skill.wait > 0 then
    return
  end
  data.set(path .. ".wait", skill.cooldown)
  data.set("mana", data.get("mana") - skill.cost)
  data.set("boss.hp", (data.get("boss.hp") - 3 * skill.cost) % data.get("boss.hp_max"))
  write({ kind = "notice", text = "You cast " .. skill.name .. "." })
end

local function tick()
  for index, skill in ipairs(data.get("skills")) do
    data.set("skills." .. index - 1 .. ".wait", math.max(skill.wait - 1, 0))
  end
  for index, effect in ipairs(data.get("effects")) do
    data.set("effects." .. index - 1 .. ".seconds", (effect.seconds - 1) % 90)
  end
  data.set("hp", math.min(data.get("hp") + 2, data.get("hp_max")))
  data.set("mana", math.min(data.get("mana") + 4, data.get("mana_max")))
  ui.after(1, tick)
end

ui.after(1, tick)

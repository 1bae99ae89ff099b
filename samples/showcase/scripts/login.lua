-- Asks the game to sign the player in, and shows its answer.

---@param state "Idle"|"Waiting"|"Refused"|"Accepted"
---@param key string
local function report(state, key)
  data.set("login.state", state)
  data.set("login.message", { key = key })
end

---@param key string
---@param field string
local function refuse(key, field)
  report("Refused", key)
  self:play("shake")
  self:find(field):focus()
end

function sign_in()
  ---@type { name: string, password: string, state: string }
  local login = data.get("login")
  if login.state == "Waiting" or login.state == "Accepted" then
    return
  elseif login.name == "" or login.password == "" then
    refuse("login_empty", login.name == "" and "name" or "password")
  else
    report("Waiting", "login_waiting")
    game.call("log_in", login.name, login.password)
  end
end

---@param is_accepted boolean
game.on("logged_in", function(is_accepted)
  if not is_accepted then
    refuse("login_refused", "password")
    return
  end
  report("Accepted", "login_welcome")
  if not data.get("login.remember") then
    data.set("login.password", "")
  end
  ui.after(1, function()
    ui.open("hud")
  end)
end)

report("Idle", "login_help")

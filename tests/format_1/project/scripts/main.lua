include("scripts/shared.lua")

function earn()
  data.set("coins", data.get("coins") + Bonus + game.call("prize"))
end

-- luacheck: read globals Account Password LoginButton Status Localize LoginRequest
---@diagnostic disable: undefined-global

---@param text string
local function say(text)
  Status:SetText(text)
  Status:Show()
  Status:PlayAnimation("Appear")
end

---@param button Frame
function Login_OnLoad(button)
  button:RegisterEvent("AUTH_FAILED", function(this, reason)
    this:Enable()
    say("|cFFFF8877" .. tostring(reason) .. "|r")
  end)
end

function Login_Submit()
  if Account:GetText() == "" then return say(Localize("NO_ACCOUNT")) end
  LoginButton:Disable()
  LoginRequest(Account:GetText(), Password:GetText())
  say(Localize("CONNECTING"):format(Account:GetText()))
end

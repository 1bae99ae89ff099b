-- Sorts the hold, and throws things out of it.

---@alias Lot { number: integer, count: integer, worth: integer }

---@param event Event
function sort(event)
  ---@type Lot[], "number"|"count"|"worth"
  local cargo, field = data.get("cargo"), event.value
  table.sort(cargo, function(a, b)
    if field == "number" or a[field] == b[field] then
      return a.number < b.number
    end
    return a[field] > b[field]
  end)
  data.set("cargo", cargo)
end

function drop()
  ---@type Lot[], integer
  local cargo, number = data.get("cargo"), data.get("chosen.number")
  for index, lot in ipairs(cargo) do
    if lot.number == number then
      table.remove(cargo, index)
      data.set("cargo", cargo)
      data.set("chosen", cargo[index] or cargo[index - 1] or lot)
      return
    end
  end
end

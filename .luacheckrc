std = "lua54"
read_globals = { "ui", "data", "game", "include", "attempt" }
globals = { "self" }
-- Actions call a script's global functions by name.
allow_defined_top = true
ignore = { "131" }
files["docs/quoin.d.lua"] = { globals = { "ui", "data", "game", "include", "attempt" }, unused = false }
for _, folder in ipairs({ "engine/hosts/love", "samples/love", "tests/end_to_end/hosts" }) do
  files[folder] = { std = "luajit", new_read_globals = {}, new_globals = { "love" }, allow_defined_top = false, self = false }
end

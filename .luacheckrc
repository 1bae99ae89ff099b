std = "lua54"
read_globals = { "ui", "data", "game", "include", "attempt" }
globals = { "self" }
-- Actions call a script's global functions by name.
allow_defined_top = true
ignore = { "131" }
files["docs/quoin.d.lua"] = { globals = { "ui", "data", "game", "include", "attempt" }, unused = false }

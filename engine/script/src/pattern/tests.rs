//! Holds the functions to Lua's own.

use mlua::Lua;

const COMPARISON: &str = r#"
    local ours = ...
    local pieces = {
        "a", "b", " ", "1", ".", "%a", "%S", "%d", "%p", "%%", "%", "[ab]", "[^a]", "[a-c%d]", "[]a]", "[^]]", "[a-]",
        "[!-%%]", "[\128-\255]", "[", "]", "*", "*", "+", "-", "?", "(", ")", "(a*)", "(.-)", "()", "%1", "%2", "%b()",
        "%baa", "%f[%w]", "%f[%z]", "%f", "^", "$", "\0",
    }
    local letters = { "a", "a", "b", " ", "1", "(", ")", "]", "%", "^", "-", "\0", "\200" }
    local replacements = {
        "x", "", "%0%0", "<%1>", "%2", "%%", "%", 7, { a = "A", b = false, [1] = 2.5, [" "] = {} },
        function(first, second) return second or first == "a" and "!" or nil end,
    }
    local function random(parts, most)
        local text = ""
        for _ = 1, math.random(0, most) do text = text .. parts[math.random(#parts)] end
        return text
    end
    local function outcome(is_ok, ...)
        if not is_ok then return "an error" end
        local values = table.pack(...)
        for index = 1, values.n do values[index] = ("%q"):format(values[index]) end
        return table.concat(values, ",")
    end
    local function all_matches(library, ...)
        local all = ""
        for first, second in library.gmatch(...) do all = all .. outcome(true, first, second) .. ";" end
        return all
    end
    local function outcomes(library, text, pattern, number, replacement)
        return table.concat({
            outcome(pcall(library.find, text, pattern, number)),
            outcome(pcall(library.find, text, pattern, number, true)),
            outcome(pcall(library.match, text, pattern, number)),
            outcome(pcall(all_matches, library, text, pattern, number)),
            outcome(pcall(library.gsub, text, pattern, replacement, number)),
        }, " | ")
    end
    local function compare(text, pattern, ...)
        local expected, got = outcomes(string, text, pattern, ...), outcomes(ours, text, pattern, ...)
        assert(got == expected, ("%q on %q: %s, not %s"):format(pattern, text, got, expected))
    end

    math.randomseed(1)
    for _ = 1, 10000 do
        local number = math.random(3) == 1 and math.random(-14, 14) or nil
        compare(random(letters, 12), random(pieces, 5), number, replacements[math.random(#replacements)])
    end
    local every_byte = ""
    for byte = 0, 255 do every_byte = every_byte .. string.char(byte) end
    for class in ("acdglpsuwxzACDGLPSUWXZqQ"):gmatch(".") do compare(every_byte, "%" .. class, nil, "") end
    compare(("ab "):rep(30000), " ", nil, "--")
"#;

#[test]
fn seeded_patterns_give_what_lua_gives() -> mlua::Result<()> {
    let lua = Lua::new();
    let ours = lua.create_table()?;
    super::install(&lua, &ours)?;
    lua.load(COMPARISON).call(ours)
}

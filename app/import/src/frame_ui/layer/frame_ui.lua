-- Frame UI's globals and methods, over Quoin's elements. Each imported screen's script includes this first.
-- The files below add to FrameUi. Their order matters: while one loads, it uses what those before it have added.

_ENV._G = _ENV
AnchorPoint = { NONE = 0, TOP = 1, RIGHT = 2, BOTTOM = 3, LEFT = 4, H_CENTER = 5, V_CENTER = 6 }
ButtonState = { NORMAL = 0, HOVERED = 1, PUSHED = 2 }

---@type table<string, any>
FrameUi = {
  -- The text style of each Font, by that one's name in lower case, and the style of text that has no Font.
  fonts = {},
  first_font = nil,
  -- The textures whose copies needed another name, by their paths in lower case and with no extension.
  images = {},
}

include("scripts/frame_ui/markup.lua")
include("scripts/frame_ui/frames.lua")
include("scripts/frame_ui/clock.lua")
include("scripts/frame_ui/tree.lua")
include("scripts/frame_ui/layout.lua")
include("scripts/frame_ui/text.lua")
include("scripts/frame_ui/properties.lua")
include("scripts/frame_ui/animations.lua")
include("scripts/frame_ui/input.lua")
include("scripts/frame_ui/buttons.lua")
include("scripts/frame_ui/text_fields.lua")
include("scripts/frame_ui/bars.lua")
include("scripts/frame_ui/combo_boxes.lua")
include("scripts/frame_ui/messages.lua")
include("scripts/frame_ui/game.lua")

---@meta
-- The types of what a script has, for the Lua language server. Put a copy anywhere in a project but scripts/.

---@alias Trigger "click"|"change"|"submit"|"link"|"focus"|"blur"|"enter"|"leave"|"show"|"hide"|"back"
---| "press"
---| "drag"
---| "drop"
---| "key"
---| "release"
---| "double_click"
---| "long_press"
---| "secondary_click"
---| "drop_outside"
---| "add"
---| "remove"
---| "typed"

---@class Event
---@field element Element
---@field trigger Trigger
---@field value any
---@field item integer?
---@field item_key any
---@field screen string?

---@class Input
---@field kind "move"|"down"|"up"|"wheel"|"leave"|"cancel"|"key_down"|"key_up"
---@field consumed boolean
---@field x number?
---@field y number?
---@field button integer?
---@field by number?
---@field key string?

---@class Accessible
---@field role string
---@field label string
---@field description string?
---@field value any
---@field range number[]?
---@field checked boolean?
---@field disabled boolean
---@field focused boolean
---@field live boolean
---@field bounds { x: number, y: number, width: number, height: number }

---@class Element
---@field id string
---@field name string
---@field exists boolean
---@field item integer?
---@field item_key any
---@field scroll { x: number, y: number, range_x: number, range_y: number, first_item: integer? }?
---@field typing boolean
---@field accessible Accessible?
---@field rect { x: number, y: number, width: number, height: number }
---@field bounds { x: number, y: number, width: number, height: number }
---@field parent Element?
---@field children Element[]
---@field text string|number|{ key: string }|nil
---@field value any
---@field visible boolean
---@field disabled boolean
---@field state string?
---@field selection { from: integer, to: integer }?
---@field get fun(self: Element, property: string): any
---@field set fun(self: Element, property: string, value: any)
---@field find fun(self: Element, name: string): Element
---@field on fun(self: Element, trigger: Trigger, handler: fun(event: Event))
---@field add fun(self: Element, fields: table): Element
---@field clone fun(self: Element, component: string, properties: table?): Element
---@field copy fun(self: Element, parent: Element, id: string): Element
---@field elements_at fun(self: Element, x: number, y: number): Element[]
---@field measure_text fun(self: Element, text: string, width: number?): number, number
---@field select fun(self: Element, from: integer, to: integer)
---@field move fun(self: Element, parent: Element, index: integer?)
---@field remove fun(self: Element)
---@field play fun(self: Element, animation: string)
---@field stop fun(self: Element, animation: string)
---@field scroll_to fun(self: Element, x: number, y: number)
---@field show_item fun(self: Element, index: integer)
---@field set_point fun(self: Element, x: number?, y: number?)
---@field set_row_points fun(self: Element, points: number[][])
---@field skip fun(self: Element): boolean
---@field burst fun(self: Element)
---@field sound fun(self: Element, name: string)
---@field focus fun(self: Element)
---@field click fun(self: Element)
self = {}

---@class Ui
---@field find fun(name: string): Element
---@field focused fun(): Element?
---@field open fun(screen: string)
---@field push fun(screen: string)
---@field preload fun(screen: string)
---@field preloading fun(): boolean
---@field close fun(): boolean
---@field seconds fun(): number
---@field strings fun(): table<string, string>
---@field after fun(seconds: number, callback: fun())
---@field on_input fun(listener: fun(input: Input))
---@field leave_field fun()
---@field scale fun(): number, number
ui = {}

---@class Data
---@field get fun(path: string): any
---@field set fun(path: string, value: any)
---@field insert fun(list: string, index: integer, item: any)
---@field push fun(list: string, item: any)
---@field remove fun(list: string, index: integer): any
---@field move fun(list: string, from: integer, to: integer)
data = {}

---@class Game
---@field call fun(name: string, ...: any): any
---@field on fun(event: string, listener: fun(value: any))
---@field send fun(event: string, value: any) only in scripts/stand_ins.lua
game = {}

---@param path string
---@param role "library"?
---@return any ...
function include(path, role) end

---@param work function
---@return boolean
function attempt(work, ...) end

---@meta
-- The types of what a script has, for the Lua language server. Put a copy anywhere in a project but scripts/.

---@alias Trigger "click"|"change"|"submit"|"link"|"focus"|"blur"|"enter"|"leave"|"show"|"hide"|"back"
---| "press"
---| "drag"
---| "drop"
---| "key"

---@class Event
---@field element Element
---@field trigger Trigger
---@field value any
---@field item integer?

---@class Element
---@field id string
---@field name string
---@field exists boolean
---@field item integer?
---@field rect { x: number, y: number, width: number, height: number }
---@field parent Element?
---@field children Element[]
---@field text string|number|{ key: string }|nil
---@field value any
---@field visible boolean
---@field disabled boolean
---@field state string?
---@field get fun(self: Element, property: string): any
---@field set fun(self: Element, property: string, value: any)
---@field find fun(self: Element, name: string): Element
---@field on fun(self: Element, trigger: Trigger, handler: fun(event: Event))
---@field add fun(self: Element, fields: table): Element
---@field clone fun(self: Element, component: string, properties: table?): Element
---@field move fun(self: Element, parent: Element, index: integer?)
---@field remove fun(self: Element)
---@field play fun(self: Element, animation: string)
---@field stop fun(self: Element, animation: string)
---@field focus fun(self: Element)
---@field click fun(self: Element)
self = {}

---@class Ui
---@field find fun(name: string): Element
---@field focused fun(): Element?
---@field open fun(screen: string)
---@field push fun(screen: string)
---@field close fun(): boolean
---@field seconds fun(): number
---@field strings fun(): table<string, string>
---@field after fun(seconds: number, callback: fun())
ui = {}

---@class Data
---@field get fun(path: string): any
---@field set fun(path: string, value: any)
data = {}

---@class Game
---@field call fun(name: string, ...: any): any
---@field on fun(event: string, listener: fun(value: any))
game = {}

---@param path string
---@return any ...
function include(path) end

---@param work function
---@return boolean
function attempt(work, ...) end

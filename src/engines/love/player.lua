-- Stands in for the person at the keyboard, so that a script can lead a game past its menu.
local hooks = require("sconce.hooks")

local player = {}

---What a script gets as its `...`. Each function lets the game play on for at least a frame.
local play = {}

local held, pointer = {}, nil

---@return number, number
local function pointerPlace()
  if pointer then return unpack(pointer) end
  return love.graphics.getWidth() / 2, love.graphics.getHeight() / 2
end

---@param frames? integer 1 by default
function play.wait(frames)
  for _ = 1, frames or 1 do coroutine.yield() end
end

---@type fun(control: string|integer, frames: integer?)
local function hold(control, frames)
  held[control] = true
  play.wait(frames)
  held[control] = nil
end

---@type fun(key: love.KeyConstant, frames: integer?)
function play.press(key, frames)
  local scancode = love.keyboard.getScancodeFromKey(key)
  love.event.push("keypressed", key, scancode, false)
  hold(key, frames)
  love.event.push("keyreleased", key, scancode)
  play.wait()
end

---@param text string
function play.type(text)
  love.event.push("textinput", text)
  play.wait()
end

---@type fun(x: number, y: number)
function play.point(x, y)
  local fromX, fromY = pointerPlace()
  pointer = {x, y}
  love.event.push("mousemoved", x, y, x - fromX, y - fromY, false)
  play.wait()
end

---@type fun(x: number, y: number, button: integer?)
function play.click(x, y, button)
  play.point(x, y)
  love.event.push("mousepressed", x, y, button or 1, false, 1)
  hold(button or 1)
  love.event.push("mousereleased", x, y, button or 1, false, 1)
  play.wait()
end

---@return boolean
local function isHeld(...)
  for _, control in ipairs(type(...) == "table" and ... or {...}) do
    if held[control] then return true end
  end
  return false
end

---From now on no key is down but the script's, and the pointer rests in the middle of the window.
function player.takeControls()
  hooks.whenLoaded("love.keyboard", function(keyboard) keyboard.isDown, keyboard.isScancodeDown = isHeld, isHeld end)
  hooks.whenLoaded("love.mouse", function(mouse)
    mouse.isDown, mouse.getPosition = isHeld, pointerPlace
    function mouse.getX() return (pointerPlace()) end
    function mouse.getY() return (select(2, pointerPlace())) end
  end)
end

---Gives a function that runs the script for one frame, and tells whether it has ended.
---@type fun(script: fun(play: table)): fun(): boolean
function player.follow(script)
  local thread = coroutine.create(script)
  return function()
    if coroutine.status(thread) ~= "dead" then assert(coroutine.resume(thread, play)) end
    return coroutine.status(thread) == "dead"
  end
end

return player

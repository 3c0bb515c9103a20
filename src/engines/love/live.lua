-- Records a frame as the game itself draws it, in its own loop.
-- luacheck: globals love.handlers
local Watcher = require("sconce.watcher")
local export = require("sconce.export")
local hooks = require("sconce.hooks")

local live = {}

---@class SconceWish
---@field wantsNext fun(found: SconceComposite[], frame: integer): boolean is asked as each frame ends
---@field save fun(make: fun(): table<string, string>, string[]) gets the frame that was wanted

---Watches all drawing from now on.
---@type fun(options: SconceOptions, wish: SconceWish): SconceWatcher
function live.watch(options, wish)
  local watcher = Watcher.new(options)
  function watcher.onFrame(found)
    local recorder = watcher.recorder
    if recorder then
      local recorded = export.finishRecording(watcher)
      wish.save(function() return export.filesOf(watcher, recorder, recorded, watcher.frame) end)
    elseif wish.wantsNext(found, watcher.frame) then
      export.startRecording(watcher, found)
    end
  end
  hooks.listener = watcher
  return watcher
end

---Gives a function that tells whether the key has been pressed since it was last asked. It looks at
---the events before love.keypressed does, which a game may replace at any time.
---@type fun(key: string): fun(): boolean
function live.listenFor(key)
  local isPressed, handle = false, love.handlers.keypressed
  key = key:lower()
  if not pcall(love.keyboard.isDown, key) then export.refuse(("LÖVE has no key %q"):format(key)) end
  function love.handlers.keypressed(pressed, ...)
    isPressed = isPressed or pressed == key
    return handle(pressed, ...)
  end
  return function()
    local wasPressed = isPressed
    isPressed = false
    return wasPressed
  end
end

return live

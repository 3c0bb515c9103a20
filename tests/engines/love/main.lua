-- Plays the example. With a folder as its argument, it saves the trials there instead: all of them,
-- or those that follow it.
local sconce = require("sconce")
local Game = require("game")

function love.load(arguments)
  if arguments[1] then
    local ok, why = xpcall(require("trials"), debug.traceback, unpack(arguments))
    if not ok then io.stderr:write(why, "\n") end
    return love.event.quit(ok and 0 or 1)
  end
  local game = Game.new()
  function love.draw() game:draw() end
  sconce.saveOnKey("f12", "frame", {occluders = game.crates})
end

-- Plays the example. With a folder as its argument, it saves each of the trials there instead.
local Game = require("game")

function love.load(arguments)
  if arguments[1] then
    local ok, why = xpcall(require("trials"), debug.traceback, arguments[1])
    if not ok then io.stderr:write(why, "\n") end
    return love.event.quit(ok and 0 or 1)
  end
  local game = Game.new()
  function love.draw() game:draw() end
  function love.keypressed(key)
    if key == "f12" then require("sconce").save("frame", game.canvas, {occluders = game.crates}) end
  end
end

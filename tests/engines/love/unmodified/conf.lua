-- A game that knows nothing of Sconce, with the habits that real ones have.
function love.conf(t)
  t.identity = "sconce-unmodified"
  t.version = "0.10.2" -- LÖVE shows a message box about it
  t.window.width, t.window.height, t.window.fullscreen = 128, 96, true
  t.modules.audio, t.modules.sound, t.modules.joystick = false, false, false
end

-- A loop of its own, which returns only to quit.
function love.run()
  love.load()
  while true do
    love.event.pump()
    for name, a, b, c, d in love.event.poll() do
      if name == "quit" then return function() return 0 end end
      love.handlers[name](a, b, c, d) -- luacheck: ignore 143
    end
    love.update(love.timer.step())
    love.graphics.origin()
    love.graphics.clear()
    love.draw()
    love.graphics.present()
    local next = love.timer.getTime() + 0.001
    while love.timer.getTime() < next do love.timer.sleep(0.0001) end
  end
end

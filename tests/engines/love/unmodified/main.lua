local graphics = love.graphics
local circle, draw = graphics.circle, graphics.draw
local lights = graphics.newCanvas()
local isInMenu, age = love.filesystem.getInfo("menu") ~= nil, 0

debug = false -- luacheck: ignore 121

function love.errorhandler()
  return function() end
end

function love.load()
  math.randomseed(os.time())
  love.math.setRandomSeed(tonumber(("%p"):format({})) + os.clock())
  assert(love.filesystem.write("progress", "lost"))
end

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
  if key == "x" then error("the torch broke") end
end

function love.mousepressed(x, y)
  isInMenu = isInMenu and not (x == 20 and y == 30)
end

-- The lights are drawn here, and not in love.draw.
function love.update(dt)
  age = age + dt
  lights:renderTo(function()
    graphics.clear(0.2, 0.2, 0.3)
    graphics.setBlendMode("add")
    graphics.setColor(0.6, 0.4, 0.2)
    circle("fill", 30 + 60 * age, 40, 20 + 5 * math.random())
    circle("fill", love.mouse.getX(), 60 + math.sin(love.timer.getTime()), 20 + 5 * love.math.random())
    graphics.print("zzz", 90, 10)
  end)
end

function love.draw()
  graphics.setBlendMode("alpha")
  graphics.setColor(0.8, 0.7, 0.6)
  graphics.rectangle("fill", 0, 0, graphics.getDimensions())
  if isInMenu then return end
  graphics.setBlendMode("multiply", "premultiplied")
  graphics.setColor(1, 1, 1)
  draw(lights)
end

-- A courtyard at night, lit in the usual way: lights are added into a canvas, which then
-- multiplies the picture. Each step is a method, so that a test can put a mistake in its place.
local graphics = love.graphics

local Game = {}
Game.__index = Game

local GLOW = [[
vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  float d = min(length(uv * 2.0 - 1.0), 1.0);
  return vec4(color.rgb * (%s), color.a);
}]]

local function newLamp()
  local pixels = love.image.newImageData(64, 64)
  pixels:mapPixel(function(x, y)
    return 1, 1, 1, math.max(1 - math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2) / 31, 0)
  end)
  return graphics.newImage(pixels)
end

function Game.newGlow(falloff)
  return graphics.newShader(GLOW:format(falloff))
end

function Game.new()
  local lamp, window = newLamp(), graphics.newImage("art/window-light.png")
  return setmetatable({
    wall = graphics.newImage("art/wall.png"),
    canvas = graphics.newCanvas(),
    camera = {x = 150, y = 110, zoom = 1.25},
    ambient = {0.16, 0.2, 0.3},
    lamp = lamp,
    lights = {
      {image = lamp, x = 100.3, y = 90.6, radius = 62, color = {1, 0.7, 0.35, 0.8}},
      {image = lamp, x = 160.7, y = 126.2, radius = 55, color = {0.3, 0.55, 1, 0.7}},
      {image = window, x = 205, y = 84, radius = 34, angle = 0.4, color = {0.6, 0.9, 0.55, 0.65}},
    },
    crates = {{121, 97, 133, 99, 131, 111, 119, 109}, {176, 104, 188, 111, 177, 117}},
  }, Game)
end

function Game:applyCamera()
  graphics.translate(graphics.getWidth() / 2, graphics.getHeight() / 2)
  graphics.scale(self.camera.zoom)
  graphics.translate(-self.camera.x, -self.camera.y)
end

function Game:drawWorld()
  for y = 0, 192, 64 do
    for x = 0, 256, 64 do graphics.draw(self.wall, x, y) end
  end
  graphics.setColor(0.7, 0.5, 0.3)
  for _, crate in ipairs(self.crates) do graphics.polygon("fill", crate) end
  graphics.setColor(1, 1, 1)
end

-- Each edge is drawn out, away from the light, into the stencil buffer.
function Game:castShadows(light)
  local function far(x, y) return x + (x - light.x) * 40, y + (y - light.y) * 40 end
  graphics.stencil(function()
    for _, crate in ipairs(self.crates) do
      for i = 1, #crate, 2 do
        local ax, ay, bx, by = crate[i], crate[i + 1], crate[(i + 1) % #crate + 1], crate[(i + 2) % #crate + 1]
        local cx, cy = far(bx, by)
        graphics.polygon("fill", ax, ay, bx, by, cx, cy, far(ax, ay))
      end
    end
  end)
  graphics.setStencilTest("equal", 0)
end

function Game.setLightBlend()
  graphics.setBlendMode("add")
end

function Game:drawLight(light)
  graphics.setShader(self.glow)
  graphics.setColor(light.color)
  local scale = light.radius / 32
  graphics.draw(light.image, light.x, light.y, light.angle, scale, scale * (light.squash or 1), 32, 32)
end

function Game:clearLights()
  graphics.clear(self.ambient)
end

function Game:drawLights()
  graphics.push("all")
  graphics.setCanvas({self.canvas, stencil = true})
  self:clearLights()
  graphics.scale(self.canvas:getWidth() / graphics.getWidth())
  self:applyCamera()
  self:setLightBlend()
  for _, light in ipairs(self.lights) do
    self:castShadows(light)
    self:drawLight(light)
  end
  graphics.pop()
end

function Game:drawCanvas()
  graphics.draw(self.canvas, 0, 0, 0, graphics.getWidth() / self.canvas:getWidth())
end

function Game:draw()
  self:drawLights()
  graphics.push()
  self:applyCamera()
  self:drawWorld()
  graphics.pop()
  graphics.setBlendMode("multiply", "premultiplied")
  self:drawCanvas()
  graphics.setBlendMode("alpha")
  graphics.setColor(1, 1, 1)
  graphics.print("Gold: 12", 4, 4)
end

return Game

-- Other ways in which games draw light. The exporter is told nothing of these, not even the canvas.
local Game = require("game")
local graphics = love.graphics

local styles = {found = function() end}

---A style that draws each of the game's lights in its own way, about the origin and of radius 1.
local function drawnBy(draw, ...)
  local blend = {...}
  return function(game)
    function game.setLightBlend() graphics.setBlendMode(blend[1] or "add", blend[2]) end
    function game:drawLight(light)
      graphics.push()
      graphics.setColor(light.color)
      graphics.translate(light.x, light.y)
      graphics.scale(light.radius)
      draw(light, self)
      graphics.pop()
    end
  end
end

local function picture(light) graphics.draw(light.image, -1, -1, 0, 1 / 32) end
local function disc() graphics.circle("fill", 0, 0, 0.6) end

local function pictureOf(texel)
  local pixels = love.image.newImageData(64, 64)
  pixels:mapPixel(function(x, y) return texel(math.max(1 - math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2) / 31, 0)) end)
  local image = graphics.newImage(pixels)
  return function() graphics.draw(image, -1, -1, 0, 1 / 32) end
end

local function inWhite(draw)
  return function(...)
    graphics.setColor(1, 1, 1)
    draw(...)
  end
end

-- Shapes.

styles.circles = drawnBy(function(light)
  graphics.setColor(light.color[1], light.color[2], light.color[3], 0.15)
  for i = 1, 5 do graphics.circle("fill", 0, 0, i / 5) end
end)

styles.shapes = drawnBy(function()
  graphics.ellipse("fill", -0.4, 0.3, 0.4, 0.2, 7)
  graphics.arc("fill", 0, 0, 0.9, -1.2, -0.3)
  graphics.polygon("fill", 0.1, 0.1, 0.8, 0.2, 0.7, 0.6, 0.2, 0.5)
  graphics.rectangle("fill", -0.7, -0.6, 0.5, 0.4)
end)

styles["sheared-quad"] = drawnBy(function(light)
  graphics.draw(light.image, graphics.newQuad(16, 8, 40, 44, 64, 64), 0, 0, 0.3, 1 / 32, -1 / 40, 20, 22, 0.4, 0.1)
end)

styles["fan-mesh"] = drawnBy(function()
  local vertices = {{0, 0, 0, 0, 1, 1, 1, 1}}
  for i = 0, 12 do
    table.insert(vertices, {math.cos(i * math.pi / 6), math.sin(i * math.pi / 6), 0, 0, 1, 0.5, 0, 0})
  end
  graphics.draw(graphics.newMesh(vertices))
end)

styles["ramp-mesh"] = drawnBy(function()
  graphics.draw(graphics.newMesh({{-0.8, 0, 0, 0, 1, 1, 1, 1}, {0.9, -0.7, 0, 0, 1, 1, 1, 0},
    {0.5, 0.7, 0, 0, 1, 1, 1, 0.4}}))
end)

styles["quad-mesh"] = drawnBy(function(light)
  local mesh = graphics.newMesh({{-1, -1, 0, 0}, {1, -1, 1, 0}, {1, 1, 1, 1}, {-1, 1, 0, 1}})
  mesh:setTexture(light.image)
  graphics.draw(mesh)
end)

function styles.batch(game)
  local batch = graphics.newSpriteBatch(game.lamp)
  function game.drawLight(_, light)
    batch:clear()
    batch:setColor(light.color)
    batch:set(batch:add(0, 0), light.x, light.y, 0, 1.5, 1.5, 32, 32)
    batch:add(graphics.newQuad(0, 0, 32, 64, 64, 64), light.x - 40, light.y)
    graphics.setColor(0.9, 0.8, 1)
    graphics.draw(batch, 3, -2)
  end
end

function styles.baked(game) -- a canvas that was drawn once is art
  local baked = graphics.newCanvas(64, 64)
  baked:renderTo(function() graphics.draw(game.lamp) end)
  drawnBy(function() picture({image = baked}) end, "add", "premultiplied")(game)
end

-- Blend modes.

styles["alpha-blended"] = drawnBy(picture, "alpha")
styles.premultiplied = drawnBy(pictureOf(function(v) return v, v * 0.8, v * 0.5, v * 0.7 end), "alpha", "premultiplied")
styles.replacing = drawnBy(disc, "replace")
styles.screened = drawnBy(pictureOf(function(v) return v, v, v, 1 end), "screen", "premultiplied")

for name, style in pairs({
  subtracting = drawnBy(picture, "subtract"),
  multiplying = drawnBy(inWhite(pictureOf(function(v) return 1 - v, 1 - v, 1 - v, 1 end)), "multiply", "premultiplied"),
}) do
  styles[name] = function(game)
    game.ambient = {0.9, 0.85, 0.8}
    style(game)
  end
end

styles["added-ambient"] = function(game)
  function game.clearLights() graphics.clear() end
  function game:drawLight(light)
    Game.drawLight(self, light)
    graphics.setColor(0.05, 0.06, 0.1)
    graphics.rectangle("fill", -500, -500, 1000, 1000)
  end
end

-- Darkness that lies over the picture.

local function darkness(color, style, alphaMode, tint)
  return function(game)
    style(game)
    game.ambient = color
    function game:drawCanvas()
      graphics.setBlendMode("alpha", alphaMode)
      graphics.setColor(tint or {1, 1, 1})
      Game.drawCanvas(self)
    end
  end
end

local erasingDisc = drawnBy(function()
  graphics.setColor(0, 0, 0, 0)
  disc()
end, "replace")
local erasingPicture = drawnBy(inWhite(pictureOf(function(v) return 1, 1, 1, 1 - v end)), "multiply", "premultiplied")

styles["erased-discs"] = darkness({0, 0, 0, 0.8}, erasingDisc)
styles["erased-softly"] = darkness({0, 0, 0, 0.9}, erasingPicture)
styles["blue-darkness"] = darkness({0.05, 0.1, 0.3, 0.8}, erasingPicture)
styles["premultiplied-darkness"] = darkness({0.05, 0.1, 0.2, 0.8}, erasingDisc, "premultiplied")
styles["faded-darkness"] = darkness({0, 0, 0, 1}, erasingPicture, nil, {1, 1, 1, 0.75})
styles["glowing-darkness"] = darkness({0, 0, 0.1, 0.6}, drawnBy(picture))

local function cutHoles(game, ...)
  graphics.stencil(function()
    for _, light in ipairs(game.lights) do graphics.circle("fill", light.x - 25, light.y - 25, light.radius * 0.7) end
  end)
  graphics.setStencilTest("less", 1)
  graphics.setColor(...)
  graphics.rectangle("fill", 0, 0, graphics.getDimensions())
  graphics.setStencilTest()
  graphics.setColor(1, 1, 1)
end

for name, color in pairs({overlay = {0, 0, 0, 0.75}, ["blue-overlay"] = {0.05, 0.1, 0.3, 0.7}}) do
  styles[name] = function(game)
    function game:draw()
      self:drawWorld()
      cutHoles(self, color)
    end
  end
end

styles["holes-in-a-canvas"] = darkness({0, 0, 0, 0}, function(game)
  function game:drawLights()
    graphics.push("all")
    graphics.setCanvas({self.canvas, stencil = true})
    graphics.clear()
    cutHoles(self, 0, 0, 0, 0.8)
    graphics.pop()
  end
end)

-- Where the canvas lies.

local function placed(width, height, ...)
  local placement = {...}
  return function(game)
    game.canvas = graphics.newCanvas(width, height)
    function game:drawCanvas() graphics.draw(self.canvas, unpack(placement)) end
  end
end

styles.letterboxed = placed(100, 70, 28, 10, 0, 2)
styles.overhanging = placed(280, 180, -12, -7)
styles["off-the-grid"] = placed(100, 70, 13.7, 0, 0, 160 / 70)

function styles.multisampled(game)
  styles.circles(game)
  game.canvas = graphics.newCanvas(256, 160, {msaa = 4})
end

function styles.tinted(game)
  function game:drawCanvas()
    graphics.setColor(1, 0.8, 0.6)
    Game.drawCanvas(self)
  end
end

function styles.blurred(game)
  local other, blur = graphics.newCanvas(), graphics.newShader([[
    vec4 effect(vec4 c, Image image, vec2 uv, vec2 xy) {
      return (Texel(image, uv - 0.02) + Texel(image, uv + 0.02)) / 2.0;
    }]])
  function game:drawLights()
    Game.drawLights(self)
    graphics.setShader(blur)
    other:renderTo(function() graphics.draw(self.canvas) end)
    self.canvas:renderTo(function() graphics.draw(other) end)
    graphics.setShader()
  end
end

function styles.mipmapped(game)
  local lamp = graphics.newImage("art/window-light.png", {mipmaps = true})
  for _, light in ipairs(game.lights) do light.image, light.radius = lamp, 20 end
end

-- No canvas of light.

function styles.glowing(game)
  function game:draw()
    self:drawWorld()
    graphics.setBlendMode("add")
    for _, light in ipairs(self.lights) do self:drawLight(light) end
    graphics.setBlendMode("alpha")
    graphics.setColor(1, 1, 1)
  end
end

styles["lit-by-a-shader"] = function(game)
  local shader = graphics.newShader([[
    uniform vec2 lightPlace;
    vec4 effect(vec4 c, Image image, vec2 uv, vec2 xy) {
      return Texel(image, uv) * c * vec4(vec3(1.0 - distance(xy, lightPlace) / 120.0), 1.0);
    }]])
  function game:draw()
    shader:send("lightPlace", {120, 80})
    graphics.setShader(shader)
    self:drawWorld()
    graphics.setShader()
  end
end

return styles

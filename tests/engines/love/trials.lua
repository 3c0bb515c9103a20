-- Each trial changes a fresh game, or the exporter's options. ../love.js says what must follow.
local Game = require("game")
local sconce = require("sconce")
local graphics = love.graphics

local function nothing() end
local trials = {correct = nothing}

-- Other correct games.

trials["half-size"] = function(game)
  game.canvas = graphics.newCanvas(128, 80)
end

for _, format in ipairs({"rgba16f", "rgb10a2"}) do
  trials[format] = function(game)
    game.canvas = graphics.newCanvas(256, 160, {format = format})
  end
end

trials["mirrored"] = function(game)
  game.lights[3].squash = -0.7
end

trials["on-an-edge"] = function(game) -- as a torch on a wall of a grid
  game.lights[1].x, game.lights[1].y = 96, 80
  table.insert(game.crates, {72, 64, 120, 64, 120, 80, 72, 80})
end

trials["shader"] = function(game, options)
  game.glow = Game.newGlow("1.0 - d * d")
  options.shaders = {[game.glow] = "1.0 - d * d"}
end

trials["lighten"] = function(game)
  function game.setLightBlend() graphics.setBlendMode("lighten", "premultiplied") end
end

trials["ambient-rectangle"] = function(game)
  function game:clearLights()
    graphics.setColor(self.ambient)
    graphics.rectangle("fill", 0, 0, graphics.getDimensions())
  end
end

trials["cleared-again"] = function(game) -- the canvas first serves for something else
  function game:clearLights()
    graphics.circle("fill", 128, 80, 70)
    Game.clearLights(self)
  end
end

trials["combining-shader"] = function(game, options)
  local unlit, combine = graphics.newCanvas(), graphics.newShader([[
    uniform Image lights;
    vec4 effect(vec4 c, Image image, vec2 uv, vec2 xy) { return Texel(image, uv) * Texel(lights, uv); }]])
  function game:draw()
    self:drawLights()
    graphics.setCanvas(unlit)
    self:applyCamera()
    self:drawWorld()
    graphics.origin()
    graphics.setCanvas()
    combine:send("lights", self.canvas)
    graphics.setShader(combine)
    graphics.draw(unlit)
    graphics.setShader()
  end
  options.diffuse = unlit
end

-- One shader draws all the lights, from an array with room for `room` of them.
local function lightInOnePass(game, options, room)
  local shader = graphics.newShader(([[
    uniform vec3 lamps[%d];
    vec4 effect(vec4 color, Image image, vec2 uv, vec2 xy) {
      float sum = 0.0;
      for (int i = 0; i < %d; i++) sum += max(1.0 - distance(xy, lamps[i].xy) / lamps[i].z, 0.0);
      return vec4(vec3(0.6, 0.5, 0.3) * sum, 1.0);
    }]]):format(room, room))
  function game:drawLights()
    graphics.push("all")
    graphics.setCanvas(self.canvas)
    self:clearLights()
    self:setLightBlend()
    shader:send("lamps", {60, 50, 55}, {120, 90, 60}, {200, 70, 50})
    graphics.setShader(shader)
    graphics.rectangle("fill", 0, 0, graphics.getDimensions())
    graphics.pop()
  end
  options.occluders = nil
  options.shaders = {[shader] = function(uniforms)
    local lights = {}
    for i, lamp in ipairs(uniforms.lamps) do
      lights[i] = {position = {lamp[1], lamp[2]}, radius = lamp[3], color = {0.6, 0.5, 0.3}}
    end
    return lights
  end}
end

trials["one-pass"] = function(game, options) lightInOnePass(game, options, 3) end

-- Planted bugs.

trials["past-the-cap"] = function(game, options) lightInOnePass(game, options, 2) end

trials["flipped-canvas"] = function(game)
  function game:drawCanvas() graphics.draw(self.canvas, 0, graphics.getHeight(), 0, 1, -1) end
end

trials["stale-camera"] = function(game) -- the canvas still moves by the last frame's shake
  function game:drawCanvas()
    self.canvas:setWrap("clamp")
    graphics.draw(self.canvas, graphics.newQuad(-3, 2, 256, 160, 256, 160))
  end
  game.lights[3].x = 190
end

trials["lighten-for-add"] = function(game, options)
  options.blend = "add"
  function game.setLightBlend() graphics.setBlendMode("lighten", "premultiplied") end
end

trials["colour-left-set"] = function(game)
  function game:drawCanvas()
    graphics.setColor(0.8, 0.8, 0.8)
    Game.drawCanvas(self)
  end
end

trials["cleared-to-black"] = function(game, options)
  function game.clearLights() graphics.clear(0, 0, 0) end
  options.ambient = game.ambient
end

trials["other-curve"] = function(game, options)
  game.glow = Game.newGlow("1.0 - d")
  options.shaders = {[game.glow] = "1.0 - d * d"}
end

trials["no-stencil-test"] = function(game)
  game.castShadows = nothing
end

-- What cannot be expressed is switched off, or else masked.

local function alsoDraw(game, extra)
  function game:drawLight(light)
    Game.drawLight(self, light)
    if light ~= self.lights[3] then return end
    graphics.setStencilTest()
    extra()
  end
end

trials["unknown-shader"] = function(game)
  alsoDraw(game, function()
    graphics.setShader(Game.newGlow("sin(9.0 * d)"))
    graphics.draw(game.lamp, 70, 120, 0, 0.5)
  end)
end

trials["text"] = function(game)
  game.canvas = graphics.newCanvas(128, 80)
  alsoDraw(game, function() graphics.print("Exit", 70, 130) end)
end

trials["own-canvas"] = function(game) -- it could hold the light's shadows
  local own = graphics.newCanvas(64, 64)
  alsoDraw(game, function()
    graphics.push("all")
    graphics.reset()
    graphics.setCanvas(own)
    graphics.clear()
    graphics.draw(game.lamp)
    graphics.pop()
    graphics.draw(own, 70, 120, 0, 0.5)
  end)
end

trials["scissor"] = function(game)
  alsoDraw(game, function()
    graphics.setScissor(0, 0, 50, 160)
    graphics.draw(game.lamp, 70, 120, 0, 0.5)
    graphics.setScissor()
  end)
end

trials["no-occluders"] = function(game, options)
  game.lights, game.crates, options.occluders = {game.lights[1]}, {{121, 80, 133, 82, 131, 114, 119, 112}}, nil
end

trials["all-left-out"] = function(game)
  game.glow = Game.newGlow("1.0 - d")
end

trials["never-multiplied"] = function(game)
  game.drawCanvas = nothing
end

trials["lights-drawn-elsewhere"] = function(game)
  game.drawLights = nothing
end

---All that an export could disturb: the state, LÖVE's functions, and the next frame's pixels.
local function observe(game)
  local seen = {graphics.getStackDepth(), tostring(graphics.getCanvas()), tostring(graphics.getShader()),
    graphics.getBlendMode(), graphics.getStencilTest(), graphics.getColor()}
  for name, value in pairs(graphics) do table.insert(seen, name .. tostring(value)) end
  table.insert(seen, tostring(getmetatable(Game.newGlow("d")).send))
  local screen = graphics.newCanvas()
  graphics.push("all")
  graphics.setCanvas({screen, stencil = true})
  game:draw()
  graphics.pop()
  return table.concat(seen, " ") .. screen:newImageData():getString()
end

return function(folder, ...)
  for name, change in pairs(require("styles")) do
    trials[name] = function(game, options)
      game.hidesCanvas, game.castShadows, options.occluders = true, nothing, nil
      change(game)
    end
  end
  local chosen = {}
  for _, name in ipairs({...}) do chosen[name] = trials[name] end
  for name, change in pairs(... and chosen or trials) do
    local game = Game.new()
    local options = {occluders = game.crates}
    change(game, options)
    function love.draw() game:draw() end
    local before = observe(game)
    local saved, why = pcall(sconce.save, folder .. "/" .. name, not game.hidesCanvas and game.canvas or nil, options)
    if not saved then print(("refused %s: %s"):format(name, why)) end
    if observe(game) ~= before then print("disturbed " .. name) end
  end
  love.draw = nil
end

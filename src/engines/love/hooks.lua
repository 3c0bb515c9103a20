-- Puts a relay in the place of LÖVE's drawing functions, once and for good, so that a copy such as
-- `local draw = love.graphics.draw` is seen too. With no listener, a relay only calls LÖVE.
local batches = require("sconce.batches")
local graphics = require("sconce.graphics")

---@class SconceHooks
---@field listener? SconceWatcher
---@field uniforms table<love.Shader, table<string, any>> what was sent while there was a listener
---@field fileNames table<love.Image, string>
local hooks = {uniforms = setmetatable({}, {__mode = "k"}), fileNames = setmetatable({}, {__mode = "k"})}

local DRAW_CALLS = {"arc", "circle", "draw", "drawInstanced", "drawLayer", "ellipse", "line",
  "points", "polygon", "print", "printf", "rectangle"}

---Hands a module to `change` before the game gets it: now if it is loaded, or else when it is.
---@param name string
---@param change fun(module: table)
function hooks.whenLoaded(name, change)
  local load = package.preload[name]
  if package.loaded[name] then
    change(package.loaded[name])
  elseif load then
    package.preload[name] = function(...)
      local module = load(...)
      change(module)
      return module
    end
  end
end

---@param module table love.graphics
local function relayFunctions(module)
  for _, call in ipairs(DRAW_CALLS) do
    module[call] = function(...)
      if hooks.listener then return hooks.listener:draw(call, ...) end
      return graphics[call](...)
    end
  end
  for _, name in ipairs({"clear", "stencil", "present"}) do
    module[name] = function(...)
      if hooks.listener then return hooks.listener[name](hooks.listener, ...) end
      return graphics[name](...)
    end
  end
  function module.newCanvas(...)
    local canvas = graphics.newCanvas(...)
    if hooks.listener then hooks.listener:noteNew(canvas) end
    return canvas
  end
  function module.newImage(source, ...)
    local image = graphics.newImage(source, ...)
    hooks.fileNames[image] = type(source) == "string" and source:match("[^/]*$") or nil
    return image
  end
end

---@param methods table those of every shader
local function relayUniforms(methods)
  for _, method in ipairs({"send", "sendColor"}) do
    local send = methods[method]
    methods[method] = function(shader, name, ...)
      if hooks.listener then
        hooks.uniforms[shader] = hooks.uniforms[shader] or {}
        hooks.uniforms[shader][name] = select("#", ...) > 1 and {...} or ...
      end
      return send(shader, name, ...)
    end
  end
end

function hooks.install()
  hooks.whenLoaded("love.graphics", function(module)
    for name, original in pairs(module) do graphics[name] = original end
    relayFunctions(module)
    -- LÖVE keeps each type's methods in the registry, under the type's name.
    relayUniforms(debug.getregistry().Shader)
    batches.follow(debug.getregistry().SpriteBatch)
  end)
end

return hooks

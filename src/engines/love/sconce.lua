-- Sconce's exporter for LÖVE 11. It saves one frame as a folder for `sconce verify FOLDER`:
--
--   require("sconce").save("frame", lightCanvas)
--
-- Call it outside love.draw. It runs love.draw once more, off screen, and records what is drawn
-- into the light canvas. Sconce's docs/reference/exporters.md has the options and the limits.
local sconce = {}

local Folder = require("folder")
local toJson = require("json")
local pictures = require("pictures")

local graphics = love.graphics

---@class SconceOptions
---@field draw? fun() draws the lights and the frame; love.draw by default
---@field target? love.Canvas what the lights are multiplied onto, if not of the window's size
---@field diffuse? love.Canvas the unlit picture, if a shader combines it with the lights
---@field ambient? number[] by default, the colour that the canvas is cleared to
---@field blend? "add"|"lighten"|"screen" how the lights are meant to combine; "add" by default
---@field shaders? table<love.Shader, string|fun(uniforms: table): table[]> what each one draws
---@field occluders? number[][] polygons {x1, y1, x2, y2, ...}, in the lights' coordinates
---@field faces? "both"|"front"|"back" which of their edges cast shadows
---@field shadowMargin? number pixels from a shadow's edge in which anything passes

local FORMATS = {normal = "rgb8", rgba8 = "rgb8", rgba4 = "rgb4", rgb565 = "rgb565",
  rgb10a2 = "rgb10", rgba16f = "rgb16f", hdr = "rgb16f", rgba32f = "ideal"}
local BLENDS = {add = "add", lighten = "max", screen = "screen"}
local DRAW_CALLS = {"arc", "circle", "draw", "drawInstanced", "drawLayer", "ellipse", "line",
  "points", "polygon", "print", "printf", "rectangle"}
local WHITE = "vec4 effect(vec4 c, Image t, vec2 uv, vec2 xy) { return vec4(1.0); }"

local function refuse(why)
  error("sconce: " .. why, 0)
end

---What one run of the game's drawing did. Places are in the frame's pixels.
local Recording = {}
Recording.__index = Recording

function Recording:warn(text)
  if not self.warned[text] then table.insert(self.warnings, text) end
  self.warned[text] = true
end

function Recording:toFrame(x, y)
  x, y = graphics.transformPoint(x, y)
  return x * self.width / self.canvas:getWidth(), y * self.height / self.canvas:getHeight()
end

---The light that fills a w by h rectangle under a transform, or nil if that is sheared.
---@return table? light
---@return boolean? mirrored
function Recording:shapeOf(transform, w, h)
  local x, y = self:toFrame(transform:transformPoint(w / 2, h / 2))
  local ux, uy = self:toFrame(transform:transformPoint(w, h / 2))
  local vx, vy = self:toFrame(transform:transformPoint(w / 2, h))
  ux, uy, vx, vy = ux - x, uy - y, vx - x, vy - y
  local along, across = math.sqrt(ux * ux + uy * uy), math.sqrt(vx * vx + vy * vy)
  if along * across == 0 then return {position = {x, y}, radius = 0} end
  if math.abs(ux * vx + uy * vy) > 1e-4 * along * across then return nil end
  local round = math.abs(across / along - 1) < 1e-5
  return {position = {x, y}, radius = along, stretch = not round and {1, across / along} or nil,
    rotation = math.deg(math.atan2(uy, ux))}, ux * vy < uy * vx
end

---The size and transform of a textured quad or a filled rectangle. Nil for any other draw.
local function readQuad(call, first, ...)
  if call == "rectangle" and first == "fill" and not select(5, ...) then
    local x, y, w, h = ...
    return {transform = love.math.newTransform(x, y), w = w, h = h}
  elseif call ~= "draw" or not first:typeOf("Texture") then
    return nil
  end
  local quad, arguments = {texture = first}, {...}
  local function leads(kind) return type(arguments[1]) == "userdata" and arguments[1]:typeOf(kind) end
  quad.w, quad.h = first:getDimensions()
  if leads("Quad") then
    quad.source, arguments = arguments[1], {select(2, ...)}
    quad.w, quad.h = select(3, quad.source:getViewport())
  end
  quad.transform = leads("Transform") and arguments[1]
    or love.math.newTransform(arguments[1] or 0, arguments[2] or 0, unpack(arguments, 3, 9))
  return quad
end

---Repeats a draw in white, as the game's own state would place and cut it.
function Recording:drawWhite(target, call, ...)
  graphics.push("all")
  graphics.setStencilTest()
  graphics.setCanvas(target)
  graphics.setShader(self.white)
  graphics.setColorMask()
  graphics.setBlendMode("replace")
  graphics[call](...)
  graphics.pop()
end

function Recording:newMask()
  return graphics.newCanvas(self.canvas:getWidth(), self.canvas:getHeight(),
    {format = "rgba8", dpiscale = self.canvas:getDPIScale()})
end

---The frame's pixels that a draw may reach, as {x, y, width, height}, or nil if there are none.
function Recording:areaOf(call, ...)
  local quad, left, top, right, bottom = readQuad(call, ...), math.huge, math.huge, 0, 0
  if quad and not graphics.getScissor() then
    for corner = 0, 3 do
      local x, y = self:toFrame(quad.transform:transformPoint(corner % 2 * quad.w, corner < 2 and 0 or quad.h))
      left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
    end
  else
    local alone = self:newMask()
    self:drawWhite(alone, call, ...)
    left, top, right, bottom = pictures.litExtent(alone)
    left, top, right, bottom = left * self.width, top * self.height, right * self.width, bottom * self.height
    alone:release()
  end
  left, top = math.max(math.floor(left), 0), math.max(math.floor(top), 0)
  right, bottom = math.min(math.ceil(right), self.width), math.min(math.ceil(bottom), self.height)
  return left < right and top < bottom and {left, top, right - left, bottom - top} or nil
end

---Puts a light that cannot be expressed on the mask, so that verify ignores its pixels.
function Recording:leaveOut(why, call, ...)
  self:warn(("a light %s; its pixels are ignored"):format(why))
  self.masked = self.masked or self:newMask()
  self.white = self.white or graphics.newShader(WHITE)
  self:drawWhite(self.masked, call, ...)
  local area = self:areaOf(call, ...)
  if area then
    table.insert(self.leftOut, {name = ("draw %d"):format(self.drawCount), reason = "it " .. why, area = area})
  end
end

-- LÖVE 11 cuts the colour to bytes, and sends it with the vertices.
local function vertexColor()
  local color = {graphics.getColor()}
  for i, part in ipairs(color) do
    color[i] = math.floor(math.min(math.max(part, 0), 1) * 255 + 1e-4) / 255
  end
  return {color[1], color[2], color[3]}, color[4]
end

function Recording:imageName(quad, opaque, mirrored)
  local source = quad.source and table.concat({quad.source:getViewport()}, " ")
  local key = ("%p %s %s %s"):format(quad.texture, source, opaque, mirrored)
  if not self.imageNames[key] or quad.texture:typeOf("Canvas") then
    local png = pictures.toPng(quad.texture, {quad = quad.source, opaque = opaque})
    if mirrored then
      local image = love.image.newImageData(love.filesystem.newFileData(png, "light.png"))
      local upright = image:clone()
      image:mapPixel(function(x, y) return upright:getPixel(x, image:getHeight() - 1 - y) end)
      png = image:encode("png"):getString()
    end
    self.imageCount = self.imageCount + 1
    self.imageNames[key] = ("light-%d.png"):format(self.imageCount)
    self.files[self.imageNames[key]] = png
  end
  return self.imageNames[key]
end

---The lights that a draw into the light canvas stands for, or nil and what cannot be expressed.
function Recording:lightsOf(call, ...)
  local mode, alphaMode = graphics.getBlendMode()
  local shader = graphics.getShader()
  local meaning = shader and (self.options.shaders or {})[shader]
  if mode == "subtract" or mode == "multiply" or mode == "darken" then
    return nil, ("has the blend mode %q"):format(mode)
  elseif shader and not meaning then
    return nil, "has a shader that is not in options.shaders"
  elseif graphics.getStencilTest() ~= "always" and not self.options.occluders then
    return nil, "has a stencil test, and there is no options.occluders"
  elseif type(meaning) == "function" then
    return meaning(self.uniforms[shader] or {})
  end
  local quad = readQuad(call, ...)
  if not (quad and (quad.texture or meaning)) then
    return nil, ("is drawn by love.graphics.%s, and is no image or shader quad"):format(call)
  end
  local light, mirrored = self:shapeOf(quad.transform, quad.w, quad.h)
  if not light then return nil, "is sheared" end
  local color, alpha = vertexColor()
  local premultiplied = alphaMode == "premultiplied"
  light.color, light.intensity, light.falloff = color, premultiplied and 1 or alpha, meaning
  if meaning or light.radius == 0 then return {light} end

  local shrink, grow = quad.texture:getFilter()
  local toCanvas = 2 * light.radius * self.canvas:getPixelWidth() / self.width
  local shrunk = math.min(toCanvas / quad.w, toCanvas * (light.stretch or {1, 1})[2] / quad.h)
    < quad.texture:getDPIScale()
  if shrunk and quad.texture:getMipmapCount() > 1 then return nil, "is drawn from mipmaps" end
  light.filter = shrunk and shrink or grow
  light.image = self:imageName(quad, premultiplied, mirrored)
  return {light}
end

---Whether a draw is a rectangle that hides all before it. Some games set their ambient so.
function Recording:fillsCanvas(call, ...)
  local quad, mode = readQuad(call, ...), graphics.getBlendMode()
  if not quad or quad.texture or graphics.getShader() or select(4, graphics.getColor()) < 1
    or (mode ~= "alpha" and mode ~= "replace") then
    return false
  end
  local left, top = self:toFrame(quad.transform:transformPoint(0, 0))
  local right, bottom = self:toFrame(quad.transform:transformPoint(quad.w, quad.h))
  return left <= 0 and top <= 0 and right >= self.width and bottom >= self.height
end

function Recording:placeOccluders()
  self.occluders = {}
  for i, flat in ipairs(self.options.occluders) do
    local points = {}
    for j = 1, #flat, 2 do points[#points + 1] = {self:toFrame(flat[j], flat[j + 1])} end
    self.occluders[i] = #points == 2 and {line = points}
      or {polygon = points, faces = self.options.faces}
  end
end

---A clear hides all that was drawn before it, and so also what could not be expressed.
function Recording:startOver(ambient)
  self.ambient, self.lights, self.leftOut, self.masked = ambient, {}, {}, nil
  self.warnings, self.warned = {}, {}
end

function Recording:drawLight(call, ...)
  if self:fillsCanvas(call, ...) then return self:startOver((vertexColor())) end
  local lights, why = self:lightsOf(call, ...)
  local red, green, blue = graphics.getColorMask()
  if graphics.getScissor() or not (red and green and blue) then
    lights, why = nil, "is cut by a scissor or a colour mask"
  end
  if not lights then return self:leaveOut(why, call, ...) end
  local mode, meant = graphics.getBlendMode(), self.options.blend or "add"
  if mode ~= meant then
    self:warn(("a light has the blend mode %q, and is judged by options.blend, %q"):format(mode, meant))
  end
  if self.options.occluders and not self.occluders then self:placeOccluders() end
  for _, light in ipairs(lights) do
    if graphics.getStencilTest() ~= "always" then light.shadow, self.stencilled = 1, true end
    table.insert(self.lights, light)
  end
end

---The draw of the light canvas parts the unlit picture from the lit one.
function Recording:composite(...)
  local target = graphics.getCanvas()
  if type(target) == "table" then target = target[1][1] end
  if target:getPixelWidth() ~= self.width or target:getPixelHeight() ~= self.height then
    refuse("the light canvas is drawn onto a canvas of another size than the window; "
      .. "pass that one as options.target")
  end
  self.files["diffuse.png"] = pictures.toPng(target, {opaque = true})
  graphics.draw(self.canvas, ...)
  self.files["capture.png"] = pictures.toPng(target, {opaque = true})
end

---Replaces functions of love.graphics while `body` runs. Inside a hook they are LÖVE's own again.
local function withHooks(hooks, body)
  local undo, inside = {}, false
  for _, hook in ipairs(hooks) do
    local owner, name, replacement = unpack(hook)
    local original = owner[name]
    table.insert(undo, {owner, name, original})
    owner[name] = function(...)
      if inside then return original(...) end
      inside = true
      local result = replacement(original, ...)
      inside = false
      return result
    end
  end
  local ok, why = xpcall(body, debug.traceback)
  for _, entry in ipairs(undo) do entry[1][entry[2]] = entry[3] end
  return ok, why
end

function Recording:hooks(screen)
  local function onLights()
    local target = graphics.getCanvas()
    return (type(target) == "table" and target[1][1] or target) == self.canvas
  end
  local hooks = {
    {graphics, "stencil", function(stencil, ...) stencil(...) end}, -- its draws are no lights
    {graphics, "setCanvas", function(set, target, ...)
      if target then set(target, ...) else set({screen, stencil = true}) end
    end},
    {graphics, "reset", function(reset)
      reset()
      graphics.setCanvas({screen, stencil = true})
    end},
    {graphics, "clear", function(clear, r, ...)
      if onLights() and r ~= false then
        local color = type(r) == "table" and r or {r, ...}
        self:startOver({color[1] or 0, color[2] or 0, color[3] or 0})
      end
      if r == nil then clear() else clear(r, ...) end
    end},
  }
  for _, call in ipairs(DRAW_CALLS) do
    table.insert(hooks, {graphics, call, function(draw, ...)
      if onLights() then
        self.drawCount = self.drawCount + 1
        self:drawLight(call, ...)
      elseif call == "draw" and ... == self.canvas and not self.options.diffuse then
        return self:composite(select(2, ...))
      end
      draw(...)
    end})
  end
  local shader = next(self.options.shaders or {})
  if shader then
    table.insert(hooks, {getmetatable(shader), "send", function(send, to, name, ...)
      self.uniforms[to] = self.uniforms[to] or {}
      self.uniforms[to][name] = select("#", ...) > 1 and {...} or ...
      send(to, name, ...)
    end})
  end
  return hooks
end

---Draws the frame as love.run does, but onto a canvas.
function Recording:run()
  local screen = graphics.newCanvas()
  local depth = graphics.getStackDepth()
  graphics.push("all")
  graphics.origin()
  graphics.setCanvas({screen, stencil = true})
  graphics.clear(graphics.getBackgroundColor())
  local ok, why = withHooks(self:hooks(screen), self.options.draw or love.draw)
  while graphics.getStackDepth() > depth do graphics.pop() end
  if ok and self.options.diffuse then
    self.files["diffuse.png"] = pictures.toPng(self.options.diffuse, {opaque = true})
    self.files["capture.png"] = pictures.toPng(self.options.target or screen, {opaque = true})
  end
  screen:release()
  if not ok then error(why, 0) end
end

function Recording:scene()
  local options = self.options
  if not (self.drawCount > 0 or self.ambient) then
    refuse("nothing was drawn into the light canvas; if love.draw does not, pass options.draw")
  elseif not self.files["capture.png"] then
    refuse("the light canvas was never drawn; if a shader reads it, pass options.diffuse")
  elseif not (options.ambient or self.ambient) then
    refuse("the light canvas was not cleared; pass options.ambient")
  end
  if self.occluders and not self.stencilled then
    self:warn("no light has a stencil test, so all are judged as casting options.occluders' shadows")
    for _, light in ipairs(self.lights) do light.shadow = 1 end
  end
  if self.masked then
    self.files["ignore.png"] = pictures.toPng(self.masked,
      {width = self.width, height = self.height, opaque = true})
  end
  return {
    meta = {engine = ("LÖVE %d.%d"):format(love.getVersion()), warnings = self.warnings},
    size = {self.width, self.height},
    ambient = {unpack(options.ambient or self.ambient, 1, 3)},
    light_buffer = {format = FORMATS[self.canvas:getFormat()], scale = 1,
      size = {self.canvas:getPixelDimensions()}, filter = select(2, self.canvas:getFilter()),
      blend = BLENDS[options.blend or "add"]},
    buffers = {diffuse = "diffuse.png"},
    lights = self.lights,
    occluders = self.occluders,
    verify = {ignore = self.masked and "ignore.png", shadow_margin = options.shadowMargin or 0,
      left_out = self.leftOut},
  }
end

---@return table<string, string> files
---@return string[] warnings
local function record(canvas, options)
  if type(canvas) ~= "userdata" or not canvas:typeOf("Canvas") then refuse("save needs the light canvas") end
  if graphics.isGammaCorrect() then refuse("t.gammacorrect cannot be expressed") end
  if not FORMATS[canvas:getFormat()] then refuse("no light buffer is " .. canvas:getFormat()) end
  if not BLENDS[options.blend or "add"] then refuse("options.blend is add, lighten or screen") end
  local recording = setmetatable({canvas = canvas, options = options, lights = {}, leftOut = {}, files = {},
    warnings = {}, warned = {}, uniforms = {}, imageNames = {}, imageCount = 0, drawCount = 0}, Recording)
  recording.width, recording.height = graphics.getPixelDimensions()
  if options.target then recording.width, recording.height = options.target:getPixelDimensions() end
  recording:run()
  recording.files["scene.json"] = toJson(recording:scene()) .. "\n"
  return recording.files, recording.warnings
end

local saving = false

---Saves the frame, or raises an error that says why it cannot.
---@param path string of the folder, which is made if it is missing
---@param canvas love.Canvas the canvas that the lights are added into
---@param options? SconceOptions
---@return string[] warnings what could not be expressed
function sconce.save(path, canvas, options)
  if saving then refuse("call save outside love.draw, such as in love.update or love.keypressed") end
  local folder, warnings = Folder.open(path), nil
  saving = true
  local saved, why = pcall(function()
    local files
    files, warnings = record(canvas, options or {})
    folder:save(files)
  end)
  saving = false
  if not saved then
    folder:markRefused((tostring(why):gsub("^sconce: ", "")))
    error(why, 0)
  end
  for _, warning in ipairs(warnings) do io.stderr:write("sconce: ", warning, "\n") end
  return warnings
end

return sconce

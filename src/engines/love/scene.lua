-- Turns a recorded composite into the files of a frame's folder.
local Affine = require("sconce.affine")
local LightWriter = require("sconce.lights")
local Masks = require("sconce.masks")
local Reading = require("sconce.reading")
local blends = require("sconce.blends")
local graphics = require("sconce.graphics")
local hooks = require("sconce.hooks")
local pictures = require("sconce.pictures")
local toJson = require("sconce.json")

---@class SconceScene
---@field options SconceOptions
---@field reading SconceReading
---@field files table<string, string>
---@field toFrame SconceAffine
---@field masks SconceMasks
---@field writer SconceLightWriter
---@field lights table[]
---@field leftOut table[]
---@field warnings string[]
---@field seen table<string, integer> how often each warning and each name has come up
---@field occluders? table[]
---@field hasStencilled? boolean
local Scene = {}
Scene.__index = Scene

local FORMATS = {normal = "rgb8", rgba8 = "rgb8", rgba4 = "rgb4", rgb565 = "rgb565",
  rgb10a2 = "rgb10", rgba16f = "rgb16f", hdr = "rgb16f", rgba32f = "ideal"}
local OPAQUE = {texel = "vec4(t.rgb, 1.0)"}

---@type fun(size: integer[], color: number[]): string
local function flatPng(size, color)
  return pictures.toPng(pictures.painted(size[1], size[2], function() graphics.clear(color) end))
end

---@type fun(self: SconceScene, text: string): integer
function Scene:count(text)
  self.seen[text] = (self.seen[text] or 0) + 1
  return self.seen[text]
end

---@param text string
function Scene:warn(text)
  if self:count(text) == 1 then table.insert(self.warnings, text) end
end

---Such as "lighting.lua/torch.png 2", which stays the same from run to run and as the file is edited.
---@type fun(self: SconceScene, draw: SconceDraw): string
function Scene:nameOf(draw)
  local what = draw.texture and hooks.fileNames[draw.texture] or (draw.kind or draw.call):lower()
  local name = draw.file and draw.file .. "/" .. what or what
  return ("%s %d"):format(name, self:count(name))
end

---@type fun(self: SconceScene, draw: SconceDraw, part: fun(draw: SconceDraw), name: string, why: string)
function Scene:leaveOut(draw, part, name, why)
  local area = self.masks:mark(draw, part, not draw.switchedOff)
  if not area then return end
  table.insert(self.leftOut, {name = name, reason = "it " .. why, area = area,
    switched_off = draw.switchedOff and true})
  self:warn(("a light %s; %s"):format(why, draw.switchedOff and "it was switched off" or "those pixels are ignored"))
end

---@param draw SconceDraw under whose transform the occluders lie
function Scene:placeOccluders(draw)
  local map = self.toFrame * draw.transform
  self.occluders = {}
  for i, flat in ipairs(self.options.occluders) do
    local points = {}
    for j = 1, #flat, 2 do table.insert(points, {map:apply(flat[j], flat[j + 1])}) end
    self.occluders[i] = #points == 2 and {line = points} or {polygon = points, faces = self.options.faces}
    self.occluders[i].name = ("occluder %d"):format(i)
  end
end

---@type fun(self: SconceScene, draw: SconceDraw, name: string): table[]?, string?
function Scene:keysOf(draw, name)
  if draw.switchedOff then return nil, draw.switchedOff end
  if type(draw.meant) == "table" then return draw.meant end
  local lights, why = self.reading:lightsOf(draw)
  if not lights then return nil, why end
  for i, light in ipairs(lights) do
    local keys = self.writer:keysOf(light)
    keys.name = #lights > 1 and ("%s/%d"):format(name, i) or name
    keys.layers = self.reading.veil and {light.layer}
    if keys.blend == blends.NAMES[self.options.blend or "add"] then keys.blend = nil end
    lights[i] = keys
  end
  return lights
end

---@param draw SconceDraw
function Scene:add(draw)
  local name, meantMode = self:nameOf(draw), self.options.blend
  local lights, why = self:keysOf(draw, name)
  if not lights then return self:leaveOut(draw, Masks.whole, name, why) end
  if meantMode and draw.mode ~= meantMode and not draw.holeColor then
    self:warn(("a light has the blend mode %q, and options.blend is %q"):format(draw.mode, meantMode))
  end
  if self.options.occluders and not self.occluders then self:placeOccluders(draw) end
  if draw.scissor then self:leaveOut(draw, Masks.outsideScissor, name, "is cut by a scissor") end
  if draw.stencil and not self.occluders then
    self:leaveOut(draw, Masks.hiddenByStencil, name, "has shadows from a stencil, and there is no options.occluders")
  end
  for _, keys in ipairs(lights) do
    if draw.stencil and self.occluders then keys.shadow, self.hasStencilled = 1, true end
    table.insert(self.lights, keys)
  end
end

---@param composite SconceComposite
function Scene:addAll(composite)
  local holes = composite.journal.holes
  for _, pass in ipairs(holes and holes.draw.stencil.passes or {}) do
    for _, shape in ipairs(pass.draws) do self:add(Reading.holeAsDraw(shape, holes.color)) end
  end
  for i = 1, composite.count do self:add(composite.journal.draws[i]) end
  if self.occluders and not self.hasStencilled then
    self:warn("no light has a stencil test, so all are judged as casting options.occluders' shadows")
    for _, keys in ipairs(self.lights) do keys.shadow = 1 end
  end
end

---@param size integer[]
function Scene:leaveOutAll(size)
  self.masks.ignored = pictures.painted(size[1], size[2], function() graphics.clear(1, 1, 1) end)
  self.leftOut = {{name = "the game's shader", area = {0, 0, size[1], size[2]},
    reason = "it lights the picture as that is drawn, by rules that Sconce cannot know"}}
  self:warn("the game lights its picture with a shader of its own; all pixels are ignored")
end

---@param size integer[]
---@return table[]? layers
function Scene:addVeil(size)
  local veil, isUsed = self.reading.veil, false
  for _, keys in ipairs(self.lights) do
    isUsed = isUsed or veil and keys.layers and keys.layers[1] == "veil" and math.max(unpack(keys.color)) > 0
  end
  if not (veil and (isUsed or math.max(unpack(veil.ambient)) > 0)) then
    local kept = {}
    for _, keys in ipairs(self.lights) do
      if not (veil and keys.layers and keys.layers[1] == "veil") then table.insert(kept, keys) end
      keys.layers = nil
    end
    self.lights = kept
    return nil
  end
  self.files["veil.png"] = flatPng(size, veil.diffuse)
  return {{name = "veil", diffuse = "veil.png", ambient = veil.ambient}}
end

---@param composite SconceComposite
---@param recorder SconceRecorder
---@param frame? integer
---@return table<string, string> files
---@return string[] warnings
local function filesOf(composite, recorder, frame)
  local shot, options = composite.shot, recorder.options
  local size, x, y, width, height = {shot.unlit:getDimensions()}, unpack(shot.buffer)
  local format = composite.canvas and composite.canvas:getFormat() or "rgba8"
  if not FORMATS[format] then error("sconce: no light buffer is " .. format, 0) end
  local files = {["diffuse.png"] = pictures.toPng(shot.unlit, OPAQUE),
    ["capture.png"] = pictures.toPng(shot.lit, OPAQUE)}
  local toFrame = Affine.scaling(size[1] / width, size[2] / height) * Affine.new(1, 0, 0, 1, -x, -y)
  local self = setmetatable({options = options, reading = Reading.new(composite, options), files = files,
    toFrame = toFrame, masks = Masks.new(size, toFrame, shot.filter), writer = LightWriter.new(files, toFrame),
    lights = {}, leftOut = {}, warnings = {}, seen = {}}, Scene)
  for _, warning in ipairs(shot.warnings) do self:warn(warning) end
  for _, warning in ipairs(recorder.warnings) do self:warn(warning) end
  if composite.kind == "shader" then self:leaveOutAll(size) else self:addAll(composite) end
  local layers, buffers = self:addVeil(size), {diffuse = "diffuse.png"}
  if composite.kind == "glow" then -- the picture shows as it is, and the lights fall on white
    self:warn("the game has no light canvas, so the longest run of draws that it adds to the picture is judged")
    files["white.png"], buffers = flatPng(size, {1, 1, 1}), {diffuse = "white.png", emissive = "diffuse.png"}
  end
  files["ignore.png"] = self.masks.ignored and pictures.toPng(self.masks.ignored, OPAQUE)
  files["scene.json"] = toJson({
    meta = {engine = ("LÖVE %d.%d"):format(love.getVersion()), frame = frame, warnings = self.warnings},
    size = size,
    ambient = self.reading.ambient,
    light_buffer = {format = FORMATS[format], scale = 1, size = {width, height}, filter = shot.filter,
      blend = blends.NAMES[options.blend or "add"]},
    buffers = buffers,
    layers = layers,
    lights = self.lights,
    occluders = self.occluders,
    verify = {ignore = self.masks.ignored and "ignore.png", shadow_margin = options.shadowMargin or 0,
      left_out = self.leftOut},
  }) .. "\n"
  return files, self.warnings
end

return {filesOf = filesOf}

-- Makes the draws of the one frame that is saved. It takes the frame's pictures, and keeps out of
-- them the lights that no scene can express.
local Reading = require("sconce.reading")
local StandIns = require("sconce.standins")
local composites = require("sconce.composites")
local draws = require("sconce.draws")
local graphics = require("sconce.graphics")
local pictures = require("sconce.pictures")
local shots = require("sconce.shots")

---@class SconceRecorder
---@field options SconceOptions
---@field named? love.Canvas
---@field standIns SconceStandIns
---@field earlier? SconceComposite the last frame's, which tells the light canvas before it is drawn
---@field reading? SconceReading set if lights are to be switched off
---@field ingredients table<SconceTarget, boolean>
---@field lightCanvases table<love.Canvas, boolean> the light canvas, and those that it is a filtered copy of
---@field unlit table<SconceTarget, SconceShot> for the targets that a shader lights
---@field longestGlows table<SconceTarget, SconceComposite>
---@field warnings string[]
local Recorder = {}
Recorder.__index = Recorder

local MIPMAPS = "is drawn from mipmaps"

---Whether some of a composite's lights cannot be expressed, and others would be left to judge. If
---none would, all stay on, so that the capture is still the game's own picture.
---@type fun(composite: SconceComposite?, options: SconceOptions): boolean
function Recorder.canSwitchOff(composite, options)
  if not (composite and (composite.canvas or composite.kind == "glow")) then return false end
  local reading, hasJudged, hasOthers = Reading.new(composite, options), composite.journal.holes ~= nil, false
  for i = 1, composite.count do
    local draw = composite.journal.draws[i]
    local _, why = reading:lightsOf(draw)
    if type(draw.meant) == "table" then why = nil end
    hasJudged, hasOthers = hasJudged or not why or why == MIPMAPS, hasOthers or why ~= nil
  end
  return hasJudged and hasOthers
end

---@type fun(options: SconceOptions, named: love.Canvas?, lastFrame: SconceComposite[]): SconceRecorder
function Recorder.new(options, named, lastFrame)
  local earlier = composites.choose(lastFrame)
  local lightCanvases = {}
  for i = 1, earlier and earlier.canvas and earlier.count or 0 do
    local draw = earlier.journal.draws[i]
    if draw.isCopy then lightCanvases[draw.texture] = true end
    lightCanvases[earlier.canvas] = true
  end
  return setmetatable({options = options, named = named, standIns = StandIns.new(), earlier = earlier, unlit = {},
    longestGlows = {}, warnings = {}, lightCanvases = lightCanvases, ingredients = composites.ingredients(lastFrame),
    reading = Recorder.canSwitchOff(earlier, options) and Reading.new(earlier, options) or nil}, Recorder)
end

---@type fun(self: SconceRecorder, draw: SconceDraw)
function Recorder:perform(draw)
  self.standIns:drawOn(draw.target, function() draws.perform(draw) end)
end

---@type fun(self: SconceRecorder, draw: SconceDraw)
function Recorder:copyPlainly(draw)
  local shader = draw.shader
  graphics.setShader()
  self:perform(draw)
  graphics.setShader(shader)
  draw.shader = nil
  if shader then table.insert(self.warnings, "a shader that filters the light canvas was switched off") end
end

---@type fun(self: SconceRecorder, draw: SconceDraw)
function Recorder:drawLight(draw)
  local _, why = self.reading:lightsOf(draw)
  if draw.isCopy then
    self:copyPlainly(draw)
  elseif why == MIPMAPS then
    local filter, sharpness = draw.texture:getMipmapFilter()
    draw.filters.mipmap = nil
    draw.texture:setMipmapFilter()
    self:drawLight(draw)
    draw.texture:setMipmapFilter(filter, sharpness)
    table.insert(self.warnings, "the mipmaps of a light's picture were switched off")
  elseif why and type(draw.meant) ~= "table" then
    draw.switchedOff = why
  else
    self:perform(draw)
  end
end

---@type fun(self: SconceRecorder, target: SconceTarget): SconceShot
function Recorder:startShot(target)
  local unlit = pictures.copy(self.standIns:canvasFor(target))
  return {warnings = {}, buffer = {0, 0, target:getPixelDimensions()}, unlit = unlit}
end

---A frame may have hundreds of glows, so only the longest on each target keeps its pictures.
---@type fun(self: SconceRecorder, glow: SconceComposite)
function Recorder:finishGlow(glow)
  if not glow.shot then return end
  local loser = self.longestGlows[glow.target]
  if loser and loser.count > glow.count then
    loser = glow
  else
    glow.shot.lit, self.longestGlows[glow.target] = pictures.copy(self.standIns:canvasFor(glow.target)), glow
  end
  if not loser then return end
  for _, picture in ipairs({loser.shot.unlit, loser.shot.lit}) do picture:release() end
  loser.shot = nil
end

---@type fun(self: SconceRecorder, composite: SconceComposite)
function Recorder:startUnlit(composite)
  local target = composite.target
  self.unlit[target] = self.unlit[target] or self:startShot(target)
  composite.shot = self.unlit[target]
end

---A target that a shader lights is taken as it stands when the game is done with it.
---@type fun(self: SconceRecorder, target: SconceTarget)
function Recorder:finishUnlit(target)
  if self.unlit[target] then self.unlit[target].lit = pictures.copy(self.standIns:canvasFor(target)) end
  self.unlit[target] = nil
end

---@type fun(self: SconceRecorder, draw: SconceDraw, composite: SconceComposite?)
function Recorder:draw(draw, composite)
  local kind, earlier = composite and not self.ingredients[draw.target] and composite.kind, self.earlier
  if kind and kind ~= "shader" and kind ~= "glow" then
    self.standIns:writeBack(draw.target)
    composite.shot = shots.take(composite, self.standIns, self.named ~= nil)
    return
  end
  local isExpected = not earlier or earlier.kind == kind
  if isExpected and kind == "shader" then self:startUnlit(composite) end
  if isExpected and kind == "glow" then composite.shot = composite.shot or self:startShot(draw.target) end
  local isLight = self.reading and (self.lightCanvases[draw.target] or isExpected and kind == "glow")
  if isLight then self:drawLight(draw) else self:perform(draw) end
  if self.unlit[draw.target] then shots.repeatUnlit(self.unlit[draw.target], draw, kind == "shader") end
end

function Recorder:finish()
  for target in pairs(self.unlit) do self:finishUnlit(target) end
  self.standIns:writeBack()
end

return Recorder

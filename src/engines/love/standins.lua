-- The window cannot be read in the middle of a frame, and a multisampled canvas smooths edges as
-- each driver pleases. So while a frame is recorded, a plain canvas stands in for each of those.
local Affine = require("sconce.affine")
local draws = require("sconce.draws")
local graphics = require("sconce.graphics")
local pictures = require("sconce.pictures")

---@class SconceStandIns
---@field of table<SconceTarget, {canvas: love.Canvas, stencil: love.Canvas, isAhead: boolean?}>
---@field active? SconceTarget the one whose stand-in is being drawn on
local StandIns = {}
StandIns.__index = StandIns

---@return SconceStandIns
function StandIns.new()
  return setmetatable({of = {}}, StandIns)
end

---@type fun(from: love.Canvas, to: love.Canvas?)
local function copy(from, to)
  local scale = 1 / (to or draws.SCREEN):getDPIScale()
  pictures.paintOn(to, function() pictures.place(from, Affine.scaling(scale, scale)) end)
end

---The canvas that has a target's pixels.
---@type fun(self: SconceStandIns, target: SconceTarget): love.Canvas
function StandIns:canvasFor(target)
  local isScreen = target == draws.SCREEN
  if not isScreen and target:getMSAA() <= 1 then return target end
  if not self.of[target] then
    local width, height = graphics.getDimensions()
    if not isScreen then width, height = target:getDimensions() end
    local function new(format)
      return graphics.newCanvas(width, height, {format = format, dpiscale = target:getDPIScale()})
    end
    self.of[target] = {canvas = new(isScreen and "normal" or target:getFormat()), stencil = new("depth24stencil8")}
    pictures.paintOn({self.of[target].canvas, depthstencil = self.of[target].stencil}, graphics.clear)
    if not isScreen then copy(target, self.of[target].canvas) end
  end
  return self.of[target].canvas
end

---Brings the multisampled canvases up to date, since the game may now draw with them.
---@param except? SconceTarget
function StandIns:writeBack(except)
  for target, standIn in pairs(self.of) do
    if standIn.isAhead and target ~= except and target ~= draws.SCREEN then
      standIn.isAhead = false
      copy(standIn.canvas, target)
    end
  end
end

---Runs `paint` on the target's stand-in, if it has one. Between draws, the game sees its own canvas.
---@type fun(self: SconceStandIns, target: SconceTarget, paint: fun())
function StandIns:drawOn(target, paint)
  self:writeBack(target)
  if self.active or self:canvasFor(target) == target then return paint() end
  local standIn, set = self.of[target], graphics.getCanvas()
  graphics.setCanvas({standIn.canvas, depthstencil = standIn.stencil})
  self.active, standIn.isAhead = target, true
  paint()
  self.active = nil
  graphics.setCanvas(type(set) == "userdata" and {set, stencil = true} or set)
end

function StandIns:showScreen()
  copy(self:canvasFor(draws.SCREEN), nil)
end

return StandIns

-- What a canvas holds: the colour that it started from, and the draws since.
local blends = require("sconce.blends")
local shapes = require("sconce.shapes")

---The draws that made the stencil buffer, and how a draw is tested against it.
---@class SconceStencil
---@field passes {draws: SconceDraw[], action: string, value: integer}[]
---@field compare string
---@field value integer

---@class SconceJournal
---@field base? number[] unknown if the canvas was never seen cleared
---@field draws SconceDraw[]
---@field holes? {draw: SconceDraw, color: number[]} the fill that gave `base`, and what it spared
---@field frame integer in which it last changed
---@field mayHoldShadows? boolean something was cut out of it, or laid over it
---@field isFloat boolean
local Journal = {}
Journal.__index = Journal

local MOST_DRAWS = 20000 -- a canvas that is never cleared must not take all memory
local ERASING_MODES = {replace = true, multiply = true, darken = true}
local SHADING_MODES = {multiply = true, subtract = true, darken = true}

Journal.ERASING_MODES = ERASING_MODES

---@type fun(base: number[]?, isFloat: boolean, frame: integer): SconceJournal
function Journal.new(base, isFloat, frame)
  local self = setmetatable({draws = {}, isFloat = isFloat, frame = frame}, Journal)
  self.base = base and self:limited(base)
  return self
end

---@type fun(self: SconceJournal, color: number[]): number[]
function Journal:limited(color)
  local held = {}
  for i = 1, 4 do held[i] = math.min(math.max(color[i], 0), self.isFloat and i < 4 and math.huge or 1) end
  return held
end

---@type fun(stencil: SconceStencil, held: integer): boolean
local function passes(stencil, held)
  local value = stencil.value
  return ({equal = held == value, notequal = held ~= value, less = held < value, lequal = held <= value,
    greater = held > value, gequal = held >= value})[stencil.compare] or false
end

---Whether the test lets a draw through everywhere but on the shapes, however they overlap.
---@type fun(stencil: SconceStencil): boolean
local function cutsHoles(stencil)
  for _, pass in ipairs(stencil.passes) do
    local isHidden = pass.action == "replace" and not passes(stencil, pass.value)
      or pass.action:find("^increment") and not (passes(stencil, 1) or passes(stencil, 2) or passes(stencil, 255))
    if not isHidden then return false end
  end
  return passes(stencil, 0)
end

---Whether a draw is one flat colour over all of its target, but for holes that a stencil cuts.
---@type fun(draw: SconceDraw): boolean
function Journal.isFill(draw)
  local channels = draw.channels
  return draw.call == "rectangle" and not draw.shader and channels[1] and channels[2] and channels[3] and channels[4]
    and (not draw.stencil or cutsHoles(draw.stencil)) and shapes.coversTarget(draw)
end

---@return boolean
function Journal:onlyAdds()
  for _, draw in ipairs(self.draws) do
    if draw.mode ~= "add" then return false end
  end
  return not self.holes
end

---A fill is ambient light, and no light of its own, wherever the order of the draws allows that.
---@param draw SconceDraw
---@return SconceJournal? journal what the canvas then holds
function Journal:filledBy(draw)
  local color, isFlat = shapes.asBytes(draw.color), self.base and #self.draws == 0 and not self.holes
  local hidesAll = not draw.stencil and (draw.mode == "replace" or (draw.mode == "alpha" and color[4] == 1))
  local addsToAll = not draw.stencil and draw.mode == "add" and self.base and self:onlyAdds()
  if not (hidesAll or isFlat or addsToAll) then return nil end
  local base = blends.flat(self.base or color, color, draw.mode, draw.isPremultiplied)
  local filled = Journal.new(base, self.isFloat, self.frame)
  filled.holes = draw.stencil and {draw = draw, color = self.base}
  filled.mayHoldShadows = draw.stencil ~= nil or (addsToAll and self.mayHoldShadows)
  for i, earlier in ipairs(addsToAll and self.draws or {}) do filled.draws[i] = earlier end
  return filled
end

---@return boolean
function Journal:isOpaque()
  for _, draw in ipairs(self.draws) do
    if ERASING_MODES[draw.mode] and not draw.isCopy then return false end
  end
  return self.base ~= nil and self.base[4] == 1 and not self.holes
end

---Whether a draw copies this journal's canvas onto another just like it, but for what a shader does.
---@type fun(self: SconceJournal, draw: SconceDraw): boolean
function Journal:isCopiedBy(draw)
  local from, to, map = draw.texture, draw.target, draw.transform * draw.sprite.placement
  local moved = math.abs(map.xx - 1) + math.abs(map.yy - 1) + math.abs(map.xy) + math.abs(map.yx)
    + math.abs(map.x) + math.abs(map.y)
  return draw.kind == "Canvas" and (draw.mode == "alpha" or draw.mode == "replace") and moved < 1e-6
    and not (draw.sprite.source or draw.stencil or draw.scissor or draw.meant)
    and math.min(unpack(draw.color)) == 1 and draw.channels[1] and draw.channels[2] and draw.channels[3]
    and from:getFormat() == to:getFormat() and from:getDPIScale() == 1
    and from:getPixelWidth() == to:getPixelWidth() and from:getPixelHeight() == to:getPixelHeight() and self:isOpaque()
end

---A copy holds the same lights. A shader that it went through, such as a blur, is one more draw.
---@type fun(self: SconceJournal, draw: SconceDraw): SconceJournal
function Journal:copiedBy(draw)
  local copy = Journal.new(self.base, self.isFloat, self.frame)
  for i, earlier in ipairs(self.draws) do copy.draws[i] = earlier end
  copy.mayHoldShadows = true
  return draw.shader and copy:with(draw) or copy
end

---@param draw SconceDraw
---@return SconceJournal journal what the canvas holds after the draw; often this one, changed
function Journal:with(draw)
  local filled = not draw.scissor and Journal.isFill(draw) and self:filledBy(draw)
  if filled then return filled end
  if #self.draws >= MOST_DRAWS then self.base, self.draws = nil, {} end
  table.insert(self.draws, draw)
  self.mayHoldShadows = self.mayHoldShadows or draw.stencil ~= nil or SHADING_MODES[draw.mode]
    or draw.call == "polygon" or draw.kind == "Canvas"
  return self
end

return Journal

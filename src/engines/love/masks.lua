-- Marks the pixels that draws reach, by drawing their shapes again in white.
local draws = require("sconce.draws")
local graphics = require("sconce.graphics")
local pictures = require("sconce.pictures")

---@class SconceMasks
---@field size integer[] the frame's
---@field toFrame SconceAffine from the pixels of the canvas that the lights are drawn on
---@field filter? string by which that canvas is enlarged
---@field ignored? love.Canvas all that is masked so far
local Masks = {}
Masks.__index = Masks

local OPPOSITES = {equal = "notequal", notequal = "equal", less = "gequal", gequal = "less",
  greater = "lequal", lequal = "greater", never = "always"}

---@type fun(size: integer[], toFrame: SconceAffine, filter: string?): SconceMasks
function Masks.new(size, toFrame, filter)
  return setmetatable({size = size, toFrame = toFrame, filter = filter}, Masks)
end

---@param draw SconceDraw
function Masks.whole(draw)
  if draw.scissor then graphics.setScissor(unpack(draw.scissor)) end
  draws.repeatShape(draw)
end

---The part of a draw that its scissor cuts off.
---@param draw SconceDraw
function Masks.outsideScissor(draw)
  draws.repeatShape(draw)
  graphics.setScissor(unpack(draw.scissor))
  graphics.clear()
end

---The part of a draw that its stencil test hides.
---@param draw SconceDraw
function Masks.hiddenByStencil(draw)
  graphics.clear()
  for _, pass in ipairs(draw.stencil.passes) do
    graphics.stencil(function()
      for _, shape in ipairs(pass.draws) do draws.repeatShape(shape) end
    end, pass.action, pass.value, true)
  end
  graphics.setStencilTest(OPPOSITES[draw.stencil.compare], draw.stencil.value)
  draws.repeatShape(draw)
end

---@param draw SconceDraw
---@param part fun(draw: SconceDraw) one of the functions above
---@param isIgnored boolean whether verify is to ignore those pixels
---@return integer[]? area x, y, width and height in the frame, if it reaches any pixel
function Masks:mark(draw, part, isIgnored)
  local width, height = draw.target:getPixelDimensions()
  local shape = pictures.painted(width, height, function()
    graphics.setShader(pictures.shaderFor("vec4(1.0)"))
    part(draw)
  end)
  shape:setFilter(self.filter or "nearest")
  local reached = pictures.painted(self.size[1], self.size[2], function()
    graphics.setShader(pictures.shaderFor("ceil(t)"))
    pictures.place(shape, self.toFrame)
  end)
  shape:release()
  local all = isIgnored and (self.ignored or pictures.painted(self.size[1], self.size[2], graphics.clear))
  if all then
    pictures.paintOn(all, function()
      graphics.setBlendMode("add", "premultiplied")
      graphics.draw(reached)
    end)
  end
  local area = pictures.extentOf(reached)
  if area and all then self.ignored = all end
  return area
end

return Masks

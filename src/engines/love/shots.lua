-- Takes the two pictures of a frame: its target just before the composite, and just after.
local Affine = require("sconce.affine")
local draws = require("sconce.draws")
local graphics = require("sconce.graphics")
local pictures = require("sconce.pictures")
local shapes = require("sconce.shapes")

local shots = {}

---@class SconceShot
---@field unlit love.Canvas
---@field lit? love.Canvas
---@field buffer number[] the part of the light canvas that the frame shows: x, y, width and height
---@field filter? string
---@field warnings string[]

---@type fun(left: number, top: number, right: number, bottom: number): integer[]?
local function wholePixels(left, top, right, bottom)
  local sides = {left, top, right, bottom}
  for i, side in ipairs(sides) do
    sides[i] = math.floor(side + 0.5)
    if math.abs(sides[i] - side) > 1e-3 then return nil end
  end
  return {sides[1], sides[2], sides[3] - sides[1], sides[4] - sides[2]}
end

---@type fun(draw: SconceDraw): number[]
local function visibleArea(draw)
  local width, height = draw.target:getPixelDimensions()
  local x, y, w, h = unpack(draw.scissor or {0, 0, width, height})
  local left, top = math.max(x, 0), math.max(y, 0)
  return {left, top, math.min(x + w, width) - left, math.min(y + h, height) - top}
end

---Where the canvas lands, if a scene can say so: whole, upright, not shrunk and on whole pixels.
---One that the game has named is meant to be whole and upright, and is judged so.
---@type fun(draw: SconceDraw, piece: SconcePiece, isNamed: boolean): integer[]?
local function plainLanding(draw, piece, isNamed)
  local space, area, seen = piece.space, wholePixels(piece.space:bounds()), visibleArea(draw)
  local width, height = draw.texture:getPixelDimensions()
  local isWhole = not piece.region or table.concat(piece.region, " ") == table.concat({0, 0, width, height}, " ")
  local isUpright = space.xx > 0 and space.yy > 0 and math.abs(space.xy) + math.abs(space.yx) < 1e-3
  if not (area and (isNamed or isWhole and isUpright)) or area[3] < width or area[4] < height then return nil end
  local isInView = area[1] >= seen[1] and area[2] >= seen[2]
    and area[1] + area[3] <= seen[1] + seen[3] and area[2] + area[4] <= seen[2] + seen[4]
  return isInView and area or nil
end

---The part of the canvas that is in view, and the picture under that part, in the canvas's pixels.
---@type fun(shot: SconceShot, draw: SconceDraw, piece: SconcePiece, target: love.Canvas): boolean
local function bringToCanvas(shot, draw, piece, target)
  local width, height = draw.texture:getPixelDimensions()
  local toCanvas = Affine.ontoRectangle(unpack(piece.region or shot.buffer)) * piece.space:inverse()
  local left, top, right, bottom = (toCanvas * Affine.ontoRectangle(unpack(visibleArea(draw)))):bounds()
  left, top = math.max(math.floor(left + 0.5), 0), math.max(math.floor(top + 0.5), 0)
  right, bottom = math.min(math.floor(right + 0.5), width), math.min(math.floor(bottom + 0.5), height)
  if not (left < right and top < bottom) then return false end
  shot.buffer = {left, top, right - left, bottom - top}
  shot.unlit = pictures.painted(right - left, bottom - top, function()
    pictures.place(target, Affine.new(1, 0, 0, 1, -left, -top) * toCanvas)
  end)
  local isShift = math.abs(toCanvas.xx - 1) + math.abs(toCanvas.yy - 1) < 1e-6
    and wholePixels(toCanvas.x, toCanvas.y, 0, 0)
  if not isShift then
    table.insert(shot.warnings, "the light canvas is not upright on whole pixels, so it is judged at its own size")
  end
  return true
end

---What the game does to its canvas as it draws it, and that no scene can express.
---@type fun(composite: SconceComposite, isNamed: boolean): string?
local function effectOn(composite, isNamed)
  local draw = composite.draw
  if isNamed then return nil end
  return draw.shader and "a shader" or draw.stencil and "a stencil test"
    or composite.kind == "multiply" and math.min(unpack(draw.color, 1, 3)) < 1 and "a colour that is not white" or nil
end

---Has LÖVE lay the canvas over a copy of the unlit picture, in the game's blend mode.
---@type fun(shot: SconceShot, composite: SconceComposite)
local function composeApart(shot, composite)
  local draw, canvas, width, height = composite.draw, composite.canvas, shot.unlit:getDimensions()
  local x, y, w, h = unpack(shot.buffer)
  shot.lit = pictures.painted(width, height, function()
    graphics.draw(shot.unlit)
    graphics.setBlendMode(draw.mode, draw.isPremultiplied and "premultiplied" or "alphamultiply")
    if composite.kind == "darkness" then graphics.setColor(draw.color) end
    graphics.draw(canvas, graphics.newQuad(x, y, w, h, canvas:getPixelDimensions()), 0, 0, 0, width / w, height / h)
  end)
end

---Makes the composite's draw, and takes the pictures round it.
---@param composite SconceComposite
---@param standIns SconceStandIns
---@param isNamed boolean
---@return SconceShot? shot nil if the canvas is out of view
function shots.take(composite, standIns, isNamed)
  local draw, canvas, piece = composite.draw, composite.canvas, (shapes.of(composite.draw) or {})[1]
  local target, effect = standIns:canvasFor(draw.target), canvas and effectOn(composite, isNamed)
  local area = piece and (canvas and plainLanding(draw, piece, isNamed) or not canvas and visibleArea(draw))
  local shot = {warnings = {}, buffer = canvas and {0, 0, canvas:getPixelDimensions()} or area,
    filter = canvas and draw.filters.mag, unlit = area and pictures.copy(target, {region = area})}
  local isInView = area or piece and bringToCanvas(shot, draw, piece, target)
  standIns:drawOn(draw.target, function() draws.perform(draw) end)
  if not isInView then return nil end
  if effect then
    table.insert(shot.warnings, ("the light canvas is drawn with %s, which was switched off"):format(effect))
  end
  if area and not effect then shot.lit = pictures.copy(target, {region = area}) else composeApart(shot, composite) end
  return shot
end

---Keeps the unlit picture of a target that a shader lights as it is drawn: each draw is made again
---with no shader. A plain rectangle with such a shader is the light itself, and is left out.
---@type fun(shot: SconceShot, draw: SconceDraw, isLit: boolean)
function shots.repeatUnlit(shot, draw, isLit)
  if isLit and draw.call == "rectangle" and shapes.coversTarget(draw) then return end
  graphics.push("all")
  graphics.setStencilTest()
  graphics.setCanvas(shot.unlit)
  if isLit then graphics.setShader() end
  graphics.replaceTransform(draw.transform:toTransform())
  draws.perform(draw)
  graphics.pop()
end

return shots

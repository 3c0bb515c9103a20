-- Polygons, arcs and meshes as triangles, and each triangle as a piece that a light can fill.
local Affine = require("sconce.affine")
local pictures = require("sconce.pictures")

local triangles = {}

---@alias SconceVertex number[] x, y, u, v, and if it has a colour, r, g, b and a

-- In its own space, a triangle has its apex at the centre, and its other corners at (2/3, ±2/3).
-- A cone then gives two of its sides and this formula the third. In a picture of three texels, the
-- apex and that side lie on the centres of the last two, so the filter shades it as a GPU does.
local THIRD_SIDE = "step(3.0 * d * cos(angle), 2.0)"

---@param mode string as a mesh's draw mode
---@param vertices SconceVertex[]
---@return SconceVertex[][]
function triangles.of(mode, vertices)
  local list = {}
  for i = 3, #vertices, mode == "triangles" and 3 or 1 do
    table.insert(list, {vertices[mode == "fan" and 1 or i - 2], vertices[i - 1], vertices[i]})
  end
  return list
end

---@type fun(a: SconceVertex, b: SconceVertex): number
local function colorDistance(a, b)
  local most = 0
  for i = 5, 8 do most = math.max(most, math.abs((a[i] or 1) - (b[i] or 1))) end
  return most
end

---@type fun(apex: SconceVertex, b: SconceVertex, c: SconceVertex): SconcePiece
local function pieceFrom(apex, b, c)
  local piece = {cone = {90, 90}, falloff = THIRD_SIDE, color = {1, 1, 1, 1},
    space = Affine.new(0.75 * (b[1] + c[1]) - 1.5 * apex[1], 0.75 * (b[2] + c[2]) - 1.5 * apex[2],
      0.75 * (c[1] - b[1]), 0.75 * (c[2] - b[2]), apex[1], apex[2])}
  if colorDistance(apex, b) > 0 then
    local inner = {unpack(apex, 5)}
    piece.texture, piece.filter = pictures.swatch(inner, inner, {unpack(b, 5)}), "linear"
  elseif apex[5] then
    piece.color = {unpack(apex, 5)}
  end
  return piece
end

---A triangle whose colours lie on one ramp is one piece, or two that meet where it has the middle
---corner's colour.
---@param corners SconceVertex[]
---@return SconcePiece[]?
function triangles.toPieces(corners)
  for turn = 0, 2 do
    local a, b, c = corners[turn % 3 + 1], corners[(turn + 1) % 3 + 1], corners[(turn + 2) % 3 + 1]
    if colorDistance(b, c) == 0 then return {pieceFrom(a, b, c)} end
  end
  for turn = 0, 2 do
    local a, middle, c = corners[turn % 3 + 1], corners[(turn + 1) % 3 + 1], corners[(turn + 2) % 3 + 1]
    local share, between = colorDistance(a, middle) / colorDistance(a, c), {}
    for i = 1, 8 do between[i] = a[i] + (c[i] - a[i]) * share end
    if share < 1 and colorDistance(between, middle) < 0.25 / 255 then
      return {pieceFrom(a, middle, between), pieceFrom(c, middle, between)}
    end
  end
  return nil
end

return triangles

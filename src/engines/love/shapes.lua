-- The shape of a draw, as pieces that each become one light. Shapes come from the call's own
-- numbers, never from what LÖVE made of them.
local Affine = require("sconce.affine")
local triangles = require("sconce.triangles")
local ffi = require("ffi")

local shapes = {}

---@class SconcePiece
---@field space SconceAffine from the light's own space, in the end to the target's pixels
---@field color number[] r, g, b and a
---@field falloff? string a formula; a piece with none fills its square
---@field cone? number[]
---@field texture? love.Texture
---@field region? number[] of the texture, in its pixels
---@field filter? string
---@field isShrunk? boolean

local WHITE = {1, 1, 1, 1}
local FARTHEST = 2 ^ 18 -- pixels; well inside a scene's limit, also once the canvas is enlarged

---LÖVE cuts a colour to bytes, in binary32, when it sends it with the vertices.
---@type fun(color: number[]): number[]
function shapes.asBytes(color)
  local cut = {}
  for i = 1, 4 do
    cut[i] = math.floor(tonumber(ffi.new("float", math.min(math.max(color[i] or 1, 0), 1) * 255))) / 255
  end
  return cut
end

---@type fun(texture: love.Texture, sprite: SconceSprite): SconcePiece
local function spritePiece(texture, sprite)
  local piece = {texture = texture, color = shapes.asBytes(sprite.color or WHITE)}
  local width, height = texture:getDimensions()
  if sprite.source then
    local x, y = texture:getPixelWidth() / sprite.sheet[1], texture:getPixelHeight() / sprite.sheet[2]
    width, height = sprite.source[3], sprite.source[4]
    piece.region = {sprite.source[1] * x, sprite.source[2] * y, width * x, height * y}
  end
  piece.space = sprite.placement * Affine.ontoRectangle(0, 0, width, height)
  return piece
end

---@type fun(mode: string, vertices: SconceVertex[]): SconcePiece[]?, string?
local function trianglePieces(mode, vertices)
  local pieces = {}
  for _, corners in ipairs(triangles.of(mode, vertices)) do
    local parts = triangles.toPieces(corners)
    if not parts then return nil, "is a mesh with three unrelated colours on a triangle" end
    for _, part in ipairs(parts) do table.insert(pieces, part) end
  end
  return pieces
end

---A textured mesh that is a parallelogram of one colour, with a rectangle of the texture on it.
---@type fun(texture: love.Texture, mesh: {mode: string, vertices: SconceVertex[]}): SconcePiece?
local function meshAsSprite(texture, mesh)
  local halves, first = triangles.of(mesh.mode, mesh.vertices), mesh.vertices[1]
  if #halves ~= 2 then return nil end
  local a, b, c = unpack(halves[1])
  local function span(i)
    return Affine.new(b[i] - a[i], b[i + 1] - a[i + 1], c[i] - a[i], c[i + 1] - a[i + 1], a[i], a[i + 1])
  end
  local fromTexture = span(1) * span(3):inverse()
  local left, right = math.min(a[3], b[3], c[3]), math.max(a[3], b[3], c[3])
  local top, bottom = math.min(a[4], b[4], c[4]), math.max(a[4], b[4], c[4])
  local u, v = 0, 0 -- two triangles tile the rectangle only if their corners average to its centre
  for _, half in ipairs(halves) do
    for _, corner in ipairs(half) do
      local x, y = fromTexture:apply(corner[3], corner[4])
      local fits = math.abs(x - corner[1]) + math.abs(y - corner[2]) < 1e-3
        and (corner[3] == left or corner[3] == right) and (corner[4] == top or corner[4] == bottom)
      if not fits or table.concat(corner, " ", 5) ~= table.concat(first, " ", 5) then return nil end
      u, v = u + corner[3] / 3, v + corner[4] / 3
    end
  end
  if math.abs(u - left - right) + math.abs(v - top - bottom) > 1e-6 then return nil end
  local width, height = texture:getPixelDimensions()
  return {texture = texture, color = {unpack(first, 5)},
    space = fromTexture * Affine.ontoRectangle(left, top, right - left, bottom - top),
    region = {left * width, top * height, (right - left) * width, (bottom - top) * height}}
end

---Each gives a call's pieces in the call's own coordinates, or nil and what it cannot express.
---@type table<string, fun(...: any): SconcePiece[]?, string?>
local FILLED = {}

function FILLED.rectangle(x, y, width, height, rounding)
  if (rounding or 0) > 0 then return nil, "is a rounded rectangle" end
  return {{space = Affine.ontoRectangle(x, y, width, height), color = WHITE}}
end

function FILLED.ellipse(x, y, across, down, sides)
  if sides < 3 then return {} end
  local side = 2 * math.pi / math.floor(sides)
  return {{space = Affine.new(across, 0, 0, down or across, x, y), color = WHITE,
    falloff = ("step(d * cos(angle - %.9g * (floor(angle / %.9g) + 0.5)), %.9g)")
      :format(side, side, math.cos(side / 2))}}
end

function FILLED.circle(x, y, radius, sides)
  return FILLED.ellipse(x, y, radius, radius, sides)
end

function FILLED.polygon(...)
  local numbers, vertices = {...}, {}
  for i = 2, #numbers, 2 do table.insert(vertices, {numbers[i - 1], numbers[i]}) end
  return trianglePieces("fan", vertices)
end

function FILLED.arc(kind, ...)
  if tonumber(kind) then return FILLED.arc("pie", kind, ...) end
  local x, y, radius, from, to, sides = ...
  if math.abs(to - from) >= 2 * math.pi - 1e-7 then return FILLED.circle(x, y, radius, sides) end
  local vertices = {kind == "pie" and {x, y} or nil}
  for i = 0, sides do
    local angle = from + (to - from) * i / math.floor(sides)
    table.insert(vertices, {x + radius * math.cos(angle), y + radius * math.sin(angle)})
  end
  return trianglePieces("fan", vertices)
end

---@type fun(draw: SconceDraw): SconcePiece[]?, string?
local function drawablePieces(draw)
  if draw.kind == "Image" or draw.kind == "Canvas" then
    return {spritePiece(draw.texture, draw.sprite)}
  elseif draw.batch then
    local pieces = {}
    for i = draw.batch.first, draw.batch.last do
      if not draw.batch.sprites[i] then return nil, "is a sprite batch that was filled before sconce.lua was loaded" end
      table.insert(pieces, spritePiece(draw.texture, draw.batch.sprites[i]))
    end
    return pieces
  elseif not draw.mesh or draw.mesh.mode == "points" then
    return nil, draw.kind == "Mesh" and "is a mesh of an unusual kind" or "is a " .. draw.kind
  elseif not draw.texture then
    return trianglePieces(draw.mesh.mode, draw.mesh.vertices)
  end
  local piece = meshAsSprite(draw.texture, draw.mesh)
  if not piece then return nil, "is a textured mesh that is no plain quad" end
  return {piece}
end

---@type fun(piece: SconcePiece): boolean
local function isShrunk(piece)
  local _, _, width, height = unpack(piece.region or {0, 0, piece.texture:getPixelDimensions()})
  local back = piece.space:inverse()
  local across, down = (back.xx * width) ^ 2 + (back.xy * height) ^ 2, (back.yx * width) ^ 2 + (back.yy * height) ^ 2
  return math.sqrt(math.max(across, down)) / 2 > 1 + 1e-5 -- texels to a pixel
end

---@type fun(region: number[]): boolean
local function isWholeTexels(region)
  for _, side in ipairs(region) do
    if math.abs(side - math.floor(side + 0.5)) > 1e-3 then return false end
  end
  return region[3] >= 0.5 and region[4] >= 0.5
end

---@param draw SconceDraw
---@return SconcePiece[]? pieces
---@return string? why there are none, to follow "it"
function shapes.of(draw)
  local pieces, why = nil, ("is drawn by love.graphics.%s"):format(draw.call)
  if draw.kind then
    pieces, why = drawablePieces(draw)
  elseif FILLED[draw.call] and draw.arguments[1] == "fill" then
    pieces, why = FILLED[draw.call](unpack(draw.arguments, 2, draw.arguments.n))
  elseif FILLED[draw.call] then
    why = ("is the outline of a love.graphics.%s"):format(draw.call)
  end
  if not pieces then return nil, why end
  local hasOwnVertices, placed = draw.batch or draw.mesh, {}
  local tint = hasOwnVertices and draw.color or shapes.asBytes(draw.color)
  local map = hasOwnVertices and draw.transform * draw.sprite.placement or draw.transform
  for _, piece in ipairs(pieces) do
    local color = piece.color
    piece.color = {color[1] * tint[1], color[2] * tint[2], color[3] * tint[3], color[4] * tint[4]}
    piece.space = map * piece.space
    if math.abs(piece.space:determinant()) > 1e-6 then
      local left, top, right, bottom = piece.space:bounds()
      if math.max(-left, -top, right, bottom) > FARTHEST then return nil, "reaches too far from the frame" end
      if piece.region and not isWholeTexels(piece.region) then return nil, "shows part of a texel" end
      if draw.texture then
        piece.isShrunk = isShrunk(piece)
        piece.filter = piece.isShrunk and draw.filters.min or draw.filters.mag
      end
      table.insert(placed, piece)
    end
  end
  return placed
end

---Whether it is one rectangle or picture over all of its target, or all that its scissor leaves.
---@param draw SconceDraw
---@return boolean
function shapes.coversTarget(draw)
  if draw.call ~= "rectangle" and draw.kind ~= "Image" and draw.kind ~= "Canvas" then return false end
  local piece = (shapes.of(draw) or {})[1]
  local x, y, width, height = unpack(draw.scissor or {0, 0, draw.target:getPixelDimensions()})
  return piece ~= nil and (Affine.new(1, 0, 0, 1, -x, -y) * piece.space):covers(width, height)
end

return shapes

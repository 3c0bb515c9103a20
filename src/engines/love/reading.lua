-- Reads a light canvas's draws as a scene's lights, in the way that its composite uses the canvas.
--
-- A canvas that multiplies the picture is the light buffer. One that is laid over it lets 1 - alpha
-- of the picture through, which is then the light, and adds its own colour. That colour is a second
-- layer, the veil, whose light buffer is the canvas's alpha, or its colour if only that varies.
local blends = require("sconce.blends")
local shapes = require("sconce.shapes")

---@class SconceLight
---@field layer "main"|"veil"
---@field piece SconcePiece
---@field stroke SconceStroke

---@class SconceReading
---@field ambient? number[]
---@field veil? {diffuse: number[], ambient: number[]}
---@field tint? number[] the colour that a dark canvas is drawn in; nil for one that multiplies
---@field veilHolds? "alpha"|"color"
---@field base number[]
---@field blend? string the mode that every light is meant to have
local Reading = {}
Reading.__index = Reading

local MEANT_ALIKE = {add = true, lighten = true, screen = true, alpha = true, replace = true}

---@type fun(composite: SconceComposite): boolean
local function hasEvenAlpha(composite)
  for i = 1, composite.count do
    local draw = composite.journal.draws[i]
    if blends.changesAlpha(draw.mode) and draw.channels[4] then return false end
  end
  return not composite.journal.holes
end

---@type fun(composite: SconceComposite, options: SconceOptions): SconceReading
function Reading.new(composite, options)
  local draw, base = composite.draw, composite.journal.base
  local self = setmetatable({base = base, blend = options.blend}, Reading)
  local ambient = options.ambient or base
  if composite.kind ~= "darkness" and not (composite.kind == "overlay" and draw.mode == "alpha") then
    self.ambient = ambient and {unpack(ambient, 1, 3)}
    return self
  end
  local isOverlay = composite.kind == "overlay"
  self.tint = isOverlay and {1, 1, 1, 1} or shapes.asBytes(draw.color)
  self.veilHolds = (isOverlay or draw.isPremultiplied or hasEvenAlpha(composite)) and "color" or "alpha"
  local cover, veil = self.tint[4] * base[4], {diffuse = {}, ambient = {}}
  for i = 1, 3 do
    if self.veilHolds == "alpha" then
      veil.diffuse[i], veil.ambient[i] = self.tint[i] * self.tint[4] * base[i], base[4]
    else
      veil.diffuse[i], veil.ambient[i] = self.tint[i] * ((isOverlay or draw.isPremultiplied) and 1 or cover), base[i]
    end
  end
  self.ambient = options.ambient and {unpack(options.ambient, 1, 3)} or {1 - cover, 1 - cover, 1 - cover}
  self.veil = math.max(unpack(veil.diffuse)) > 0 and veil or nil
  return self
end

---The strokes of a piece on a dark canvas, by layer. One that is needed and is no light is false.
---@type fun(self: SconceReading, piece: SconcePiece, draw: SconceDraw): table<string, SconceStroke|false>
function Reading:strokesOnDarkness(piece, draw)
  local strokes, mode, changesColor = {}, draw.mode, draw.channels[1]
  local changesAlpha = draw.channels[4] and blends.changesAlpha(mode)
  if changesAlpha then strokes.main = blends.onAlpha(piece, mode, 1, 1 - self.tint[4]) or false end
  local keepsColor = not changesColor or blends.keepsColor(piece, mode, draw.isPremultiplied, self.base)
  if self.veilHolds == "color" then
    local staysBlack = keepsColor and math.max(unpack(self.base, 1, 3)) == 0 and piece.color[4] > 0
    if self.veil and changesColor and not staysBlack then
      strokes.veil = blends.onColor(piece, mode, draw.isPremultiplied) or false
    end
  elseif not keepsColor and math.max(unpack(self.tint, 1, 3)) > 0 then
    strokes.veil = false
  elseif self.veil and changesAlpha then
    strokes.veil = blends.onAlpha(piece, mode, 0, 1) or false
  end
  return strokes
end

---@type fun(draw: SconceDraw): string?
local function objectionTo(draw)
  local channels = draw.channels
  if draw.shader and not draw.meant then
    return "has a shader that is not in options.shaders"
  elseif draw.mayHoldShadows and not draw.meant then
    return "is a canvas that the game draws as it plays, which may hold its own shadows"
  elseif channels[1] ~= channels[2] or channels[2] ~= channels[3] then
    return "has a colour mask"
  elseif draw.isMultisampled then
    return "was multisampled in an earlier frame"
  end
end

---@param draw SconceDraw one whose shader, if it has one, is not described by a function
---@return SconceLight[]? lights
---@return string? why there are none, to follow "it"
function Reading:lightsOf(draw)
  local pieces, why = shapes.of(draw)
  why = objectionTo(draw) or why
  if why then return nil, why end
  local lights, mode = {}, MEANT_ALIKE[draw.mode] and not draw.holeColor and self.blend or draw.mode
  for _, piece in ipairs(pieces) do
    if draw.meant then
      if piece.falloff then return nil, "has a shader, and is no quad" end
      piece.texture, piece.falloff = nil, draw.meant
    elseif draw.holeColor then
      piece.texture, piece.color = nil, draw.holeColor
    elseif piece.isShrunk and draw.filters.mipmap then
      return nil, "is drawn from mipmaps"
    end
    local strokes = self.tint and self:strokesOnDarkness(piece, draw)
      or draw.channels[1] and {main = blends.onColor(piece, mode, draw.isPremultiplied) or false} or {}
    for _, layer in ipairs({"main", "veil"}) do
      if strokes[layer] == false then
        return nil, ("has the blend mode %q, in colours that no light can match"):format(mode)
      end
      if strokes[layer] then table.insert(lights, {layer = layer, piece = piece, stroke = strokes[layer]}) end
    end
  end
  return lights
end

---A hole in a fill shows what lay under it, as if its shape had been drawn in that colour. In a
---stencil, a picture with no shader is its whole quad.
---@param shape SconceDraw
---@param color number[]
---@return SconceDraw
function Reading.holeAsDraw(shape, color)
  return setmetatable({holeColor = color, mode = "replace", isPremultiplied = true,
    channels = {true, true, true, true}, mayHoldShadows = false}, {__index = shape})
end

return Reading

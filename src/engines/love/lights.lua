-- Writes a light in the keys of a scene file, and its picture as a PNG.
local pictures = require("sconce.pictures")

---@class SconceLightWriter
---@field files table<string, string>
---@field toFrame SconceAffine
---@field names table<string, string> of the pictures so far, by what each shows
---@field count integer
local LightWriter = {}
LightWriter.__index = LightWriter

---@type fun(files: table<string, string>, toFrame: SconceAffine): SconceLightWriter
function LightWriter.new(files, toFrame)
  return setmetatable({files = files, toFrame = toFrame, names = {}, count = 0}, LightWriter)
end

---@type fun(self: SconceLightWriter, texture: love.Texture, look: table): string
function LightWriter:fileFor(texture, look)
  local key = ("%p %s %s"):format(texture, table.concat(look.region or {}, " "), look.texel)
  if not self.names[key] then
    self.count = self.count + 1
    self.names[key] = ("light-%d.png"):format(self.count)
    self.files[self.names[key]] = pictures.toPng(texture, look)
  end
  return self.names[key]
end

---A filter reads past a quad's edge, into the texels beside it or wherever the texture wraps to.
---So a picture that is not whole and clamped is written with a border of those.
---@type fun(self: SconceLightWriter, keys: table, piece: SconcePiece, texel: string?)
function LightWriter:addPicture(keys, piece, texel)
  local texture, look = piece.texture, {texel = texel}
  if piece.region or table.concat({texture:getWrap()}, " ", 1, 2) ~= "clamp clamp" then
    local whole = {}
    for i, side in ipairs(piece.region or {0, 0, texture:getPixelDimensions()}) do whole[i] = math.floor(side + 0.5) end
    look.region = {whole[1] - 1, whole[2] - 1, whole[3] + 2, whole[4] + 2}
    keys.source, keys.edge = {1, 1, whole[3], whole[4]}, "atlas"
  end
  keys.image, keys.filter = self:fileFor(texture, look), piece.filter
end

---@type fun(self: SconceLightWriter, light: SconceLight): table
function LightWriter:keysOf(light)
  local piece, stroke = light.piece, light.stroke
  local space = self.toFrame * piece.space
  local radius = math.sqrt(space.xx ^ 2 + space.xy ^ 2)
  local keys = {position = {space.x, space.y}, radius = radius, color = stroke.color, blend = stroke.blend,
    intensity = stroke.intensity, opacity = stroke.opacity, falloff = piece.falloff, cone = piece.cone}
  local skew = math.abs(space.xx - radius) + math.abs(space.yy - radius) + math.abs(space.xy) + math.abs(space.yx)
  if skew > 1e-6 * radius then
    keys.matrix = {space.xx / radius, space.xy / radius, space.yx / radius, space.yy / radius}
  end
  if piece.texture then
    self:addPicture(keys, piece, stroke.texel)
    keys.premultiplied = stroke.premultiplied or nil
  elseif not piece.falloff then
    keys.image, keys.filter = self:fileFor(pictures.swatch({1, 1, 1, 1}), {}), "nearest"
  end
  return keys
end

return LightWriter

-- LÖVE's blend modes as a scene's lights: what a piece does to a canvas's colour, and to its alpha.
local pictures = require("sconce.pictures")

local blends = {}

---A light, but for its shape, which is its piece's.
---@class SconceStroke
---@field blend string
---@field color number[]
---@field intensity? number
---@field opacity? number
---@field premultiplied? boolean
---@field texel? string GLSL for its picture's texel, from the texture's `t`

blends.NAMES = {add = "add", subtract = "subtract", lighten = "max", screen = "screen"}

local BLACK, WHITE = {0, 0, 0}, {1, 1, 1}

---@type fun(value: number): number[]
local function grey(value) return {value, value, value} end

---@type fun(color: number[], factor: number): number[]
local function times(color, factor) return {color[1] * factor, color[2] * factor, color[3] * factor} end

---@type fun(piece: SconcePiece, condition: string): boolean
local function hasTexels(piece, condition)
  return not piece.texture or pictures.isEverywhere(piece.texture, condition)
end

---@param piece SconcePiece
---@param mode string
---@param isPremultiplied boolean
---@return SconceStroke? stroke nil if no light does that
function blends.onColor(piece, mode, isPremultiplied)
  local color, alpha = times(piece.color, 1), piece.color[4]
  local sent = times(color, isPremultiplied and 1 or alpha)
  if mode == "screen" and not isPremultiplied and not (alpha == 1 and hasTexels(piece, "t.a == 1.0")) then
    return nil -- LÖVE dims what is added by alpha, but not what it is screened with
  elseif blends.NAMES[mode] or (mode == "alpha" and isPremultiplied and alpha == 0) then
    return {blend = blends.NAMES[mode] or "add", color = color, intensity = isPremultiplied and 1 or alpha,
      premultiplied = isPremultiplied}
  elseif mode == "alpha" then
    return {blend = "mix", color = color, opacity = alpha, intensity = isPremultiplied and 1 / alpha or 1,
      premultiplied = isPremultiplied}
  elseif mode == "replace"
    and (isPremultiplied or hasTexels(piece, "t.rgb == vec3(1.0)") or hasTexels(piece, "t.a == 1.0")) then
    return {blend = "mix", color = sent, texel = isPremultiplied and "vec4(t.rgb, 1.0)" or "vec4(t.rgb * t.a, 1.0)"}
  elseif mode == "multiply" and color[1] == color[2] and color[2] == color[3]
    and hasTexels(piece, "t.rgb == t.gbr") then
    if not piece.texture then return {blend = "mix", color = BLACK, opacity = 1 - color[1]} end
    return {blend = "mix", color = BLACK, texel = ("vec4(vec3(0.0), 1.0 - %.9f * t.r)"):format(color[1])}
  end
  return nil
end

---@type fun(mode: string): boolean
function blends.changesAlpha(mode)
  return mode ~= "add" and mode ~= "subtract"
end

---The light buffer holds `clear + (opaque - clear) * alpha`, for the canvas's alpha.
---@param piece SconcePiece
---@param mode string one that changes alpha
---@param clear number
---@param opaque number
---@return SconceStroke? stroke nil if no light does that
function blends.onAlpha(piece, mode, clear, opaque)
  local alpha = piece.color[4]
  if mode == "alpha" or mode == "screen" then
    return {blend = "mix", color = grey(opaque), opacity = alpha, texel = "vec4(vec3(1.0), t.a)"}
  elseif mode == "multiply" and not piece.texture then
    return {blend = "mix", color = grey(clear), opacity = 1 - alpha}
  elseif mode == "multiply" then
    return {blend = "mix", color = grey(clear), texel = ("vec4(vec3(1.0), 1.0 - %.9f * t.a)"):format(alpha)}
  elseif mode == "replace" or (mode == "darken" and clear > opaque) or (mode == "lighten" and clear < opaque) then
    local blend, slope = mode == "replace" and "mix" or "max", (opaque - clear) * alpha
    if not piece.texture then return {blend = blend, color = grey(clear + slope)} end
    return {blend = blend, color = WHITE, texel = ("vec4(vec3(%.9f + %.9f * t.a), 1.0)"):format(clear, slope)}
  end
  return nil
end

---@type fun(a: number[], b: number[]): boolean
local function isNear(a, b)
  return math.max(math.abs(a[1] - b[1]), math.abs(a[2] - b[2]), math.abs(a[3] - b[3])) < 1 / 255
end

---Whether a piece leaves a canvas's colour as it is, wherever it leaves any alpha.
---@type fun(piece: SconcePiece, mode: string, isPremultiplied: boolean, held: number[]): boolean
function blends.keepsColor(piece, mode, isPremultiplied, held)
  local isWhite = hasTexels(piece, "t.rgb == vec3(1.0)")
  local isBlack = isNear(piece.color, BLACK) or (not isPremultiplied and piece.color[4] == 0)
    or (piece.texture ~= nil and hasTexels(piece, "t.rgb == vec3(0.0)"))
  if mode == "multiply" or mode == "darken" or mode == "subtract" then
    return isNear(held, BLACK) or (mode == "subtract" and isBlack)
      or (mode ~= "subtract" and isWhite and isNear(piece.color, WHITE))
  elseif mode == "replace" and piece.color[4] == 0 then
    return true
  elseif mode == "replace" or mode == "alpha" then
    local keepsWhole = piece.color[4] == 1 and not piece.texture or (mode == "replace") == isPremultiplied
    return (isBlack and isNear(held, BLACK)) or (keepsWhole and isWhite and isNear(piece.color, held))
  end
  return isBlack
end

---What a flat colour makes of a flat canvas.
---@type fun(held: number[], color: number[], mode: string, isPremultiplied: boolean): number[]
function blends.flat(held, color, mode, isPremultiplied)
  local result = {}
  for i = 1, 4 do
    local was, given = held[i], color[i]
    local sent = (i == 4 or isPremultiplied) and given or given * color[4]
    result[i] = ({alpha = sent + was * (1 - color[4]), replace = sent, multiply = was * given,
      screen = sent + was * (1 - given), lighten = math.max(was, given), darken = math.min(was, given),
      add = i == 4 and was or was + sent, subtract = i == 4 and was or was - sent})[mode] or sent
  end
  return result
end

return blends

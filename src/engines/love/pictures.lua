-- Has the GPU copy, change and read back textures, with the game's state left as it is.
local Affine = require("sconce.affine")
local graphics = require("sconce.graphics")

local pictures = {}

local shaders = {}

---@param texel string GLSL for what a texel `t` becomes
---@return love.Shader
function pictures.shaderFor(texel)
  shaders[texel] = shaders[texel] or graphics.newShader(
    ("vec4 effect(vec4 c, Image image, vec2 uv, vec2 xy) { vec4 t = Texel(image, uv); return %s; }"):format(texel))
  return shaders[texel]
end

---Runs `paint` on a canvas, or on the window, in a fresh state in which draws replace pixels.
---@param canvas love.Canvas|table|nil as love.graphics.setCanvas takes it
---@param paint fun()
function pictures.paintOn(canvas, paint)
  graphics.push("all")
  graphics.reset()
  graphics.setCanvas(canvas)
  graphics.setBlendMode("replace", "premultiplied")
  paint()
  graphics.pop()
end

---@type fun(width: integer, height: integer, paint: fun()): love.Canvas
function pictures.painted(width, height, paint)
  local canvas = graphics.newCanvas(width, height, {format = "rgba8", dpiscale = 1})
  pictures.paintOn({canvas, stencil = true}, paint)
  return canvas
end

---Draws a texture by a map from its pixels, whatever its DPI scale.
---@type fun(texture: love.Texture, map: SconceAffine)
function pictures.place(texture, map)
  local scale = texture:getDPIScale()
  graphics.draw(texture, (map * Affine.scaling(scale, scale)):toTransform())
end

---@param texture love.Texture
---@param look? {region?: number[], texel?: string} the region, in pixels, may overhang the texture
---@return love.Canvas
function pictures.copy(texture, look)
  look = look or {}
  local x, y, width, height = unpack(look.region or {0, 0, texture:getPixelDimensions()})
  return pictures.painted(width, height, function()
    graphics.setShader(pictures.shaderFor(look.texel or "t"))
    graphics.draw(texture, graphics.newQuad(x, y, width, height, texture:getPixelDimensions()))
  end)
end

---@param canvas love.Canvas it is released
---@return love.ImageData
local function readBack(canvas)
  local pixels
  pictures.paintOn(nil, function() pixels = canvas:newImageData() end)
  canvas:release()
  return pixels
end

---@param texture love.Texture
---@param look? {region?: number[], texel?: string}
---@return string bytes
function pictures.toPng(texture, look)
  return readBack(pictures.copy(texture, look)):encode("png"):getString()
end

local answers = setmetatable({}, {__mode = "k"})

---Whether a GLSL condition holds for every texel `t` of a picture that does not change.
---@type fun(texture: love.Texture, condition: string): boolean
function pictures.isEverywhere(texture, condition)
  answers[texture] = answers[texture] or {}
  if answers[texture][condition] == nil then
    local failures = pictures.copy(texture, {texel = ("vec4(%s ? 0.0 : 1.0)"):format(condition)})
    answers[texture][condition] = not readBack(failures):getString():find("%Z")
  end
  return answers[texture][condition]
end

---The first row that has anything in it, and how many there are from there to the last.
---@param canvas love.Canvas it is released
---@return integer?, integer?
local function usedRows(canvas)
  local rowSize, bytes = 4 * canvas:getWidth(), readBack(canvas):getString()
  local first, fromEnd = bytes:find("%Z"), bytes:reverse():find("%Z")
  if not first then return nil end
  local top = math.floor((first - 1) / rowSize)
  return top, math.floor((#bytes - fromEnd) / rowSize) + 1 - top
end

---@param canvas love.Canvas it is released
---@return integer[]? area x, y, width and height of all that is drawn on it
function pictures.extentOf(canvas)
  local x, width = usedRows(pictures.painted(canvas:getHeight(), canvas:getWidth(), function()
    pictures.place(canvas, Affine.new(0, 1, 1, 0, 0, 0))
  end))
  local y, height = usedRows(canvas)
  return x and {x, y, width, height}
end

local swatches = setmetatable({}, {__mode = "v"})

---An image of one row, with a texel for each colour.
---@param ... number[]
---@return love.Image
function pictures.swatch(...)
  local bytes = ""
  for _, color in ipairs({...}) do
    for i = 1, 4 do bytes = bytes .. string.char(math.floor(color[i] * 255 + 0.5)) end
  end
  local image = swatches[bytes] or graphics.newImage(love.image.newImageData(#bytes / 4, 1, "rgba8", bytes))
  image:setFilter("linear")
  swatches[bytes] = image
  return image
end

return pictures

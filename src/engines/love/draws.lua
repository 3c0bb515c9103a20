-- One call of the game's, noted with all the state that it was made in.
local Affine = require("sconce.affine")
local batches = require("sconce.batches")
local graphics = require("sconce.graphics")

local draws = {}

---@alias SconceTarget love.Canvas|table a canvas, or draws.SCREEN

---@class SconceDraw
---@field call string the function of love.graphics
---@field arguments table with their count in `n`
---@field target SconceTarget
---@field transform SconceAffine to the target's pixels
---@field color number[]
---@field mode string the blend mode
---@field isPremultiplied boolean
---@field channels boolean[] the colour mask
---@field shader? love.Shader
---@field scissor? number[] x, y, width and height in the target's pixels
---@field stencil? SconceStencil set if it is drawn with a stencil test
---@field lineWidth number
---@field font? love.Font
---@field file? string the game's file that made the call
---@field kind? string the type of its drawable
---@field texture? love.Texture
---@field filters? {min: string, mag: string, mipmap: string?}
---@field sprite? SconceSprite where its drawable is put
---@field batch? {sprites: SconceSprite[], first: integer, last: integer}
---@field mesh? {mode: string, vertices: number[][]}
---@field mayHoldShadows? boolean
---@field isMultisampled? boolean it has hard edges, which its canvas has smoothed
---@field isCopy? boolean of a whole canvas onto another
---@field holeColor? number[] what shows through it, if it is a stencil's shape that cuts a hole
---@field meant? string|table[] what options.shaders says that its shader draws
---@field switchedOff? string why it was kept out of the capture

local OWN_FILE = debug.getinfo(1, "S").source
local MOST_VERTICES = 4096

---Stands for the window wherever a canvas may, with the same ways to ask for its size.
draws.SCREEN = {
  getDPIScale = function() return graphics.getDPIScale() end,
  getPixelDimensions = function() return graphics.getPixelDimensions() end,
}

---@return SconceTarget
function draws.currentTarget()
  local target = graphics.getCanvas()
  return type(target) == "table" and target[1] and target[1][1] or target or draws.SCREEN
end

---@param target SconceTarget
---@return number[]? scissor in its pixels, unless that cuts nothing off
function draws.scissorOn(target)
  local x, y, w, h = graphics.getScissor()
  local scale, width, height = target:getDPIScale(), target:getPixelDimensions()
  if not x or (x <= 0 and y <= 0 and (x + w) * scale >= width and (y + h) * scale >= height) then return nil end
  return {x * scale, y * scale, w * scale, h * scale}
end

---@return string?
local function callersFile()
  for level = 3, 8 do
    local caller = debug.getinfo(level, "S")
    if not caller then return nil end
    if caller.source ~= OWN_FILE and caller.what ~= "C" then return caller.source:match("^@.-([^/]*)$") end
  end
end

---@param mesh love.Mesh
---@return {mode: string, vertices: number[][]}? nil unless it has LÖVE's standard vertices
local function readMesh(mesh)
  local names = {}
  for i, attribute in ipairs(mesh:getVertexFormat()) do names[i] = table.concat(attribute, " ") end
  if table.concat(names, ", ") ~= "VertexPosition float 2, VertexTexCoord float 2, VertexColor byte 4"
    or mesh:getVertexCount() > MOST_VERTICES then
    return nil
  end
  local map, vertices = mesh:getVertexMap(), {}
  local total, first, count = map and #map or mesh:getVertexCount(), mesh:getDrawRange()
  for i = first or 1, math.min(first and first + count - 1 or total, total) do
    table.insert(vertices, {mesh:getVertex(map and map[i] or i)})
  end
  return {mode = mesh:getDrawMode(), vertices = vertices}
end

---Games reuse a quad, a transform, a mesh or a batch for the next light, so each is read now.
---@type fun(draw: SconceDraw, drawable: love.Drawable, ...: any)
local function readDrawable(draw, drawable, ...)
  draw.kind, draw.sprite = drawable:type(), batches.readSprite(...)
  draw.texture = drawable:typeOf("Texture") and drawable or drawable.getTexture and drawable:getTexture()
  if draw.texture then
    local min, mag = draw.texture:getFilter()
    draw.filters = {min = min, mag = mag,
      mipmap = draw.texture:getMipmapCount() > 1 and draw.texture:getMipmapFilter() or nil}
  end
  draw.batch = draw.kind == "SpriteBatch" and batches.contentsOf(drawable) or nil
  draw.mesh = draw.kind == "Mesh" and draw.target ~= draws.SCREEN and readMesh(drawable) or nil
end

---LÖVE draws a curve as a polygon, and picks the number of sides from state that it does not
---show. So the count is worked out by its rule, and passed to it.
---@param draw SconceDraw
local function settleSides(draw)
  local given, at = draw.arguments, ({circle = 5, ellipse = 6, arc = 7})[draw.call]
  if draw.call == "arc" and not tonumber(given[2]) then at = at + 1 end
  if not at or given[at] then return end
  local radius, share = given[at - 1], 1
  if draw.call == "ellipse" then radius = (given[4] + (given[5] or given[4])) / 2 end
  if draw.call == "arc" then
    radius, share = given[at - 3], math.min(math.abs(given[at - 1] - given[at - 2]) / (2 * math.pi), 1)
  end
  local map = draw.transform
  local zoom = (math.sqrt(map.xx ^ 2 + map.xy ^ 2) + math.sqrt(map.yx ^ 2 + map.yy ^ 2)) / 2
  local sides = math.max(math.floor(math.sqrt(math.max(20 * radius * zoom, 0)) + 1e-4), 8)
  given[at], given.n = math.floor(sides * share + 0.5), at
end

---@param call string
---@param target SconceTarget
---@return SconceDraw
function draws.note(call, target, ...)
  local scale, mode, alphaMode = target:getDPIScale(), graphics.getBlendMode()
  local draw = {call = call, arguments = {n = select("#", ...), ...}, target = target,
    transform = Affine.scaling(scale, scale) * Affine.measure(graphics.transformPoint),
    color = {graphics.getColor()}, mode = mode, isPremultiplied = alphaMode == "premultiplied",
    channels = {graphics.getColorMask()}, shader = graphics.getShader(),
    scissor = draws.scissorOn(target), lineWidth = graphics.getLineWidth(), file = callersFile()}
  if call == "draw" and type(...) == "userdata" then
    readDrawable(draw, ...)
  elseif call == "print" or call == "printf" then
    draw.font = graphics.getFont()
  elseif call == "polygon" and type(draw.arguments[2]) == "table" then
    draw.arguments = {n = #draw.arguments[2] + 1, draw.arguments[1], unpack(draw.arguments[2])}
  end
  settleSides(draw)
  return draw
end

---Leaves a draw only the size of its target. A canvas's journal would else keep the canvas alive.
---@param draw SconceDraw
function draws.letGoOfTarget(draw)
  local width, height = draw.target:getPixelDimensions()
  draw.target = {getPixelDimensions = function() return width, height end}
end

---Hands the call to LÖVE, in whatever state LÖVE now is.
---@param draw SconceDraw
function draws.perform(draw)
  graphics[draw.call](unpack(draw.arguments, 1, draw.arguments.n))
end

---Draws its shape again, later, onto a canvas of its target's pixels.
---@param draw SconceDraw
function draws.repeatShape(draw)
  graphics.replaceTransform(draw.transform:toTransform())
  graphics.setLineWidth(draw.lineWidth)
  if draw.font then graphics.setFont(draw.font) end
  if not draw.sprite then return draws.perform(draw) end
  local drawable, sprite = draw.arguments[1], draw.sprite
  graphics.applyTransform(sprite.placement:toTransform())
  if sprite.source then
    graphics.rectangle("fill", 0, 0, sprite.source[3], sprite.source[4])
  elseif draw.mesh and #draw.mesh.vertices > 0 then
    graphics.draw(graphics.newMesh(draw.mesh.vertices, draw.mesh.mode))
  else
    graphics.draw(drawable)
  end
end

return draws

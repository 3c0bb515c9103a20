-- Finds the draw that lays a game's light over its picture.
local Journal = require("sconce.journal")
local draws = require("sconce.draws")
local hooks = require("sconce.hooks")
local shapes = require("sconce.shapes")

local composites = {}

---@alias SconceCompositeKind
---| "multiply" # a canvas of light multiplies the picture
---| "darkness" # a dark canvas, in which the lights have made holes, is laid over the picture
---| "overlay" # a dark rectangle is, and a stencil cuts its holes
---| "shader" # a shader of the game's lights the picture as it is drawn
---| "glow" # a run of draws adds light straight to the picture

---@class SconceComposite
---@field kind SconceCompositeKind
---@field draw SconceDraw
---@field target SconceTarget
---@field canvas? love.Canvas
---@field journal SconceJournal what the canvas held, or what stands for that
---@field count integer how many of the journal's draws had been made
---@field isShown boolean its target is the window, or has been drawn since
---@field shot? SconceShot its pictures, in a frame that is recorded

local RANKS = {multiply = 5, darkness = 4, overlay = 3, shader = 2, glow = 1}
local LIGHT_WORDS = {"light", "lamp", "torch", "ambient", "darkness", "shadow"}

---@type fun(color: number[], tint: number[]): boolean
local function isDark(color, tint)
  return color[4] * tint[4] > 0.1 and math.max(color[1] * tint[1], color[2] * tint[2], color[3] * tint[3]) < 0.5
end

---A world or a HUD may be drawn on a dark canvas too, but not by erasing it.
---@type fun(journal: SconceJournal, tint: number[]): boolean
local function holdsDarkness(journal, tint)
  local first = journal.draws[1]
  if not (journal.base and isDark(journal.base, tint)) then return false end
  return journal.holes ~= nil or first ~= nil and (Journal.ERASING_MODES[first.mode]
    and not shapes.coversTarget(first)
    or journal.base[4] * tint[4] < 1 and (first.mode == "add" or first.mode == "subtract"))
end

---Nothing but the names of its uniforms tells what a shader is for.
---@type fun(shader: love.Shader): boolean
local function seemsToLight(shader)
  for name in pairs(hooks.uniforms[shader] or {}) do
    for _, word in ipairs(LIGHT_WORDS) do
      if name:lower():gsub("highlight", ""):find(word, 1, true) then return true end
    end
  end
  return false
end

---@type fun(kind: SconceCompositeKind, draw: SconceDraw, journal: SconceJournal?): SconceComposite
function composites.new(kind, draw, journal)
  journal = journal or Journal.new(nil, false, 0)
  return {kind = kind, draw = draw, target = draw.target, journal = journal, count = #journal.draws,
    isShown = draw.target == draws.SCREEN,
    canvas = (kind == "multiply" or kind == "darkness") and draw.texture or nil}
end

---@param draw SconceDraw
---@param source? SconceJournal what its texture holds, if that is a canvas that was seen drawn
---@param named? love.Canvas the light canvas, if the game has named it
---@return SconceComposite?
function composites.recognise(draw, source, named)
  local isCanvas = draw.kind == "Canvas" and (draw.texture == named or not named)
  if isCanvas and draw.mode == "alpha" and source and holdsDarkness(source, draw.color) then
    return composites.new("darkness", draw, source)
  elseif isCanvas and (named or draw.mode == "multiply") then
    return composites.new("multiply", draw, source)
  elseif named then
    return nil
  elseif draw.stencil and Journal.isFill(draw)
    and (draw.mode == "multiply" or draw.mode == "alpha" and isDark(draw.color, {1, 1, 1, 1})) then
    local nothing = draw.mode == "multiply" and {1, 1, 1, 1} or {0, 0, 0, 0}
    return composites.new("overlay", draw, Journal.new(nothing, false, 0):filledBy(draw))
  elseif draw.shader and seemsToLight(draw.shader) then
    return composites.new("shader", draw)
  elseif draw.mode == "add" then
    return composites.new("glow", draw, Journal.new({0, 0, 0, 1}, false, 0))
  end
end

---Draws that add to a canvas are a glow only if the canvas is shown. It may be a light canvas that is not in use.
---@type fun(found: SconceComposite[], canvas: love.Canvas)
function composites.noteShown(found, canvas)
  for _, composite in ipairs(found) do composite.isShown = composite.isShown or composite.target == canvas end
end

---@type fun(glow: SconceComposite, draw: SconceDraw)
function composites.extend(glow, draw)
  glow.count = glow.count + 1
  glow.journal.draws[glow.count] = draw
end

---@type fun(composite: SconceComposite): boolean
function composites.hasLights(composite)
  return composite.count > 0 or composite.journal.holes ~= nil or composite.kind == "shader"
end

---The canvases that a light canvas is made from. What multiplies those is a shadow, not the light.
---@param found SconceComposite[]
---@return table<SconceTarget, boolean>
function composites.ingredients(found)
  local canvases = {}
  for _, composite in ipairs(found) do
    for i = 1, composite.kind == "glow" and 0 or composite.count do
      local draw = composite.journal.draws[i]
      if draw.kind == "Canvas" then canvases[draw.texture] = true end
    end
    if composite.canvas then canvases[composite.canvas] = true end
  end
  return canvases
end

---Of a frame's composites, the one of the best kind, with the most draws; else the last.
---@param found SconceComposite[]
---@return SconceComposite?
function composites.choose(found)
  local ingredients, best, bestScore = composites.ingredients(found), nil, 0
  for _, composite in ipairs(found) do
    local score = (composites.hasLights(composite) and RANKS[composite.kind] or 0.5) * 1e6 + composite.count
      + (composite.target == draws.SCREEN and 0.5 or 0)
    local isPicture = not ingredients[composite.target] and (composite.isShown or composite.kind ~= "glow")
    if isPicture and score >= bestScore then best, bestScore = composite, score end
  end
  return best
end

return composites

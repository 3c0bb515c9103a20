-- Listens to a game's drawing. It keeps a journal for each canvas, since a game may draw its lights
-- long before it shows them, and lists each frame's composites.
local Journal = require("sconce.journal")
local composites = require("sconce.composites")
local draws = require("sconce.draws")
local graphics = require("sconce.graphics")
local hooks = require("sconce.hooks")

---@class SconceWatcher
---@field options SconceOptions
---@field named? love.Canvas
---@field frame integer from 1
---@field journals table<love.Canvas, SconceJournal>
---@field stencils table<SconceTarget, table[]> the passes that made each stencil buffer
---@field stencilling? {target: SconceTarget, draws: SconceDraw[]} the pass that is being drawn
---@field found SconceComposite[] in this frame
---@field glows table<SconceTarget, SconceComposite> those that are still being added to
---@field recorder? SconceRecorder
---@field onFrame? fun(found: SconceComposite[]) is called as each frame ends
local Watcher = {}
Watcher.__index = Watcher

---@type fun(options: SconceOptions): SconceWatcher
function Watcher.new(options)
  return setmetatable({options = options, frame = 1, found = {}, glows = {},
    journals = setmetatable({}, {__mode = "k"}), stencils = setmetatable({}, {__mode = "k"})}, Watcher)
end

---@type fun(self: SconceWatcher, canvas: love.Canvas, base: number[]?)
function Watcher:restart(canvas, base)
  self.journals[canvas] = Journal.new(base, canvas:getFormat():find("f$") ~= nil, self.frame)
end

---@param canvas love.Canvas
function Watcher:noteNew(canvas)
  self:restart(canvas, {0, 0, 0, 0})
end

---@type fun(self: SconceWatcher, target: SconceTarget, paint: fun())
function Watcher:paint(target, paint)
  if self.recorder then self.recorder.standIns:drawOn(target, paint) else paint() end
end

---@param draw SconceDraw
function Watcher:enter(draw)
  if draw.target == draws.SCREEN then return end
  if not self.journals[draw.target] then self:restart(draw.target, nil) end
  local journal = draw.isCopy and self.journals[draw.texture]:copiedBy(draw) or self.journals[draw.target]:with(draw)
  self.journals[draw.target], journal.frame = journal, self.frame
  draws.letGoOfTarget(draw)
end

---Adds to a draw what only the watcher knows.
---@param draw SconceDraw
function Watcher:annotate(draw)
  local compare, value = graphics.getStencilTest()
  if compare ~= "always" then
    draw.stencil = {passes = self.stencils[draw.target] or {}, compare = compare, value = value}
  end
  local source = self.journals[draw.texture]
  draw.mayHoldShadows = source and (source.frame == self.frame or source.mayHoldShadows)
  draw.isMultisampled = not self.recorder and draw.target ~= draws.SCREEN and draw.target:getMSAA() > 1
    and not draw.texture
  draw.meant = draw.shader and (self.options.shaders or {})[draw.shader]
  if type(draw.meant) == "function" then draw.meant = draw.meant(hooks.uniforms[draw.shader] or {}) end
  draw.isCopy = source and draw.target ~= draws.SCREEN and source:isCopiedBy(draw)
end

---Most of what a game draws on the window cannot be a composite, and needs no note.
---@type fun(call: string, drawable: any): boolean
local function isPlainlyArt(call, drawable)
  local isCanvas = call == "draw" and type(drawable) == "userdata" and drawable:typeOf("Canvas")
  return not (isCanvas or graphics.getShader() or graphics.getBlendMode() == "add"
    or (call == "rectangle" and graphics.getStencilTest() ~= "always"))
end

---@type fun(self: SconceWatcher, target: SconceTarget)
function Watcher:endGlow(target)
  if self.recorder and self.glows[target] then self.recorder:finishGlow(self.glows[target]) end
  self.glows[target] = nil
end

---The composite that a draw makes, or the glow that it is one more light of.
---@type fun(self: SconceWatcher, draw: SconceDraw): SconceComposite?
function Watcher:compositeOf(draw)
  local target = draw.target
  if (self.options.target or target) ~= target then return nil end
  local composite = composites.recognise(draw, self.journals[draw.texture], self.named)
  if not (composite and composite.kind == "glow") then self:endGlow(target) end
  if not composite then return nil end
  if not self.glows[target] then table.insert(self.found, composite) end
  if composite.kind ~= "glow" then return composite end
  self.glows[target] = self.glows[target] or composite
  composites.extend(self.glows[target], draw)
  return self.glows[target]
end

---@param call string
function Watcher:draw(call, ...)
  local target = self.stencilling and self.stencilling.target or draws.currentTarget()
  if target == draws.SCREEN and not (self.recorder or self.stencilling) and isPlainlyArt(call, ...) then
    self.glows[target] = nil
    return graphics[call](...)
  end
  local draw = draws.note(call, target, ...)
  if self.stencilling then
    table.insert(self.stencilling.draws, draw)
    draws.letGoOfTarget(draw)
    return draws.perform(draw)
  end
  self:annotate(draw)
  if draw.kind == "Canvas" then composites.noteShown(self.found, draw.texture) end
  local composite = self:compositeOf(draw)
  if self.recorder then self.recorder:draw(draw, composite) else draws.perform(draw) end
  self:enter(draw)
end

---@type fun(self: SconceWatcher, paint: fun(), action: string?, value: integer?, keep: boolean?)
function Watcher:stencil(paint, action, value, keep)
  local target = draws.currentTarget()
  local pass = {target = target, draws = {}, action = action or "replace", value = value or 1}
  self.stencils[target] = keep == true and {unpack(self.stencils[target] or {})} or {}
  table.insert(self.stencils[target], pass)
  self.stencilling = pass
  self:paint(target, function() graphics.stencil(paint, pass.action, pass.value, keep or false) end)
  self.stencilling, pass.target = nil, nil
end

function Watcher:clear(...)
  local target, given = draws.currentTarget(), {n = select("#", ...), ...}
  self:endGlow(target)
  if self.recorder then self.recorder:finishUnlit(target) end
  self:paint(target, function() graphics.clear(unpack(given, 1, given.n)) end)
  if given[type(given[1]) == "number" and 5 or 2] ~= false then self.stencils[target] = nil end
  if given[1] == false or target == draws.SCREEN then return end
  local color = type(given[1]) == "table" and given[1] or type(given[1]) == "number" and given or {0, 0, 0, 0}
  self:restart(target, {color[1], color[2], color[3], tonumber(color[4]) or 1})
end

function Watcher:endDrawing()
  for target in pairs(self.glows) do self:endGlow(target) end
  if self.recorder then self.recorder:finish() end
end

function Watcher:present()
  local found = self.found
  self:endDrawing()
  if self.recorder then self.recorder.standIns:showScreen() end
  graphics.present()
  self.onFrame(found)
  self.found, self.frame = {}, self.frame + 1
end

return Watcher

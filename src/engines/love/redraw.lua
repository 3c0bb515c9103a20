-- Records a frame by running the game's drawing again, off screen.
local Recorder = require("sconce.recorder")
local Watcher = require("sconce.watcher")
local composites = require("sconce.composites")
local export = require("sconce.export")
local graphics = require("sconce.graphics")
local hooks = require("sconce.hooks")

---Draws one frame as love.run does.
---@type fun(watcher: SconceWatcher, lastFrame: SconceComposite[]): SconceRecorder, SconceComposite[]
local function drawOnce(watcher, lastFrame)
  local listener, depth, recorder = hooks.listener, graphics.getStackDepth(), export.startRecording(watcher, lastFrame)
  hooks.listener, watcher.found = watcher, {}
  graphics.push("all")
  graphics.setCanvas()
  graphics.origin()
  watcher:clear(graphics.getBackgroundColor())
  local ok, why = xpcall(watcher.options.draw or love.draw, debug.traceback)
  while graphics.getStackDepth() > depth do graphics.pop() end
  hooks.listener = listener
  if not ok then error(why, 0) end
  return recorder, export.finishRecording(watcher)
end

---@param canvas? love.Canvas
---@param options SconceOptions
---@return table<string, string> files
---@return string[] warnings
return function(canvas, options)
  export.checkVersion()
  export.checkOptions(options)
  if canvas ~= nil and not (type(canvas) == "userdata" and canvas:typeOf("Canvas")) then
    export.refuse("save's second argument is the light canvas, or nil")
  elseif options.diffuse and not canvas then
    export.refuse("options.diffuse needs the light canvas")
  end
  local watcher, live = Watcher.new(options), hooks.listener
  watcher.named = canvas
  if live then watcher.journals, watcher.frame = live.journals, live.frame end
  local recorder, found = drawOnce(watcher, {})
  if not Recorder.canSwitchOff(composites.choose(found), options) then
    return export.filesOf(watcher, recorder, found)
  end
  local files, warnings = export.filesOf(watcher, drawOnce(watcher, found))
  drawOnce(watcher, {}) -- the game gets its light canvas back with every light on
  return files, warnings
end

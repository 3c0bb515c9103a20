-- Saves a recorded frame in its folder, or marks the folder with why it cannot.
local Recorder = require("sconce.recorder")
local composites = require("sconce.composites")
local draws = require("sconce.draws")
local graphics = require("sconce.graphics")
local pictures = require("sconce.pictures")
local scene = require("sconce.scene")

local export = {}

---@param why string
function export.refuse(why)
  error("sconce: " .. why, 0)
end

function export.checkVersion()
  if love.getVersion() ~= 11 then
    export.refuse(("this exporter knows LÖVE 11, and this is LÖVE %d.%d.%d"):format(love.getVersion()))
  end
end

---@param options SconceOptions
function export.checkOptions(options)
  local blend = options.blend or "add"
  if graphics.isGammaCorrect() then export.refuse("t.gammacorrect cannot be expressed") end
  if blend ~= "add" and blend ~= "lighten" and blend ~= "screen" then
    export.refuse("options.blend is add, lighten or screen")
  end
end

---The composite that options.diffuse stands for: a shader's, which gives the whole frame.
---@type fun(watcher: SconceWatcher, recorder: SconceRecorder): SconceComposite
local function combinedByShader(watcher, recorder)
  local canvas, options = watcher.named, watcher.options
  local composite = composites.new("multiply", {texture = canvas, target = draws.SCREEN}, watcher.journals[canvas])
  composite.shot = {warnings = {}, buffer = {0, 0, canvas:getPixelDimensions()}, filter = select(2, canvas:getFilter()),
    unlit = pictures.copy(options.diffuse),
    lit = pictures.copy(recorder.standIns:canvasFor(options.target or draws.SCREEN))}
  return composite
end

---Ends the recording of a frame.
---@param watcher SconceWatcher
---@return SconceComposite[] found those of its composites that have their pictures
function export.finishRecording(watcher)
  local recorder, found = watcher.recorder, {}
  watcher:endDrawing()
  watcher.recorder = nil
  if watcher.named and watcher.options.diffuse then return {combinedByShader(watcher, recorder)} end
  for _, composite in ipairs(watcher.found) do
    if composite.shot then table.insert(found, composite) end
  end
  return found
end

---@param watcher SconceWatcher
---@param lastFrame SconceComposite[]
---@return SconceRecorder
function export.startRecording(watcher, lastFrame)
  watcher.recorder = Recorder.new(watcher.options, watcher.named, lastFrame)
  return watcher.recorder
end

---@param watcher SconceWatcher
---@param recorder SconceRecorder
---@param found SconceComposite[]
---@param frame? integer
---@return table<string, string> files
---@return string[] warnings
function export.filesOf(watcher, recorder, found, frame)
  export.checkOptions(watcher.options)
  local composite = composites.choose(found)
  local canvas = watcher.named or composite and composite.canvas
  local journal = composite and composite.journal or watcher.journals[canvas or false]
  if canvas and not (journal and (journal.base or #journal.draws > 0)) then
    export.refuse("nothing was drawn into the light canvas; if love.draw does not, pass options.draw")
  elseif canvas and not composite then
    export.refuse("the light canvas was never drawn; if a shader reads it, pass options.diffuse")
  elseif not composite then
    export.refuse("no light was found in this frame: no light canvas, no darkness with holes, and no added draw")
  elseif canvas and not (journal.base or watcher.options.ambient) then
    export.refuse("the light canvas was not cleared; pass options.ambient")
  end
  return scene.filesOf(composite, recorder, frame)
end

---@param folder SconceFolder
---@param make fun(): table<string, string>, string[] gives the files and the warnings
---@return string[] warnings
function export.into(folder, make)
  local warnings
  local saved, why = pcall(function()
    local files
    files, warnings = make()
    folder:save(files)
  end)
  if not saved then
    folder:markRefused((tostring(why):gsub("^sconce: ", "")))
    error(why, 0)
  end
  return warnings
end

---@param warnings string[]
function export.print(warnings)
  for _, warning in ipairs(warnings) do io.stderr:write("sconce: ", warning, "\n") end
end

return export

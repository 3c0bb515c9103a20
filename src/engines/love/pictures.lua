-- Reads textures and canvases back from the GPU.
local ffi = require("ffi")
local graphics = love.graphics

---A texture, or a quad of it, as a PNG's bytes.
---@param look {quad?: love.Quad, width?: integer, height?: integer, opaque?: boolean}
---@return string
local function toPng(texture, look)
  local x, y, w, h = 0, 0, texture:getDimensions()
  if look.quad then x, y, w, h = look.quad:getViewport() end
  local width = look.width or math.floor(w * texture:getDPIScale() + 0.5)
  local height = look.height or math.floor(h * texture:getDPIScale() + 0.5)
  local copy = graphics.newCanvas(width, height, {format = "rgba8", dpiscale = 1})
  graphics.push("all")
  graphics.reset()
  graphics.setCanvas(copy)
  graphics.clear(0, 0, 0, 1)
  graphics.setColorMask(true, true, true, not look.opaque)
  graphics.setBlendMode("replace", "premultiplied")
  graphics.draw(texture, 0, 0, 0, width / w, height / h, x, y)
  graphics.setCanvas()
  local png = copy:newImageData():encode("png"):getString()
  graphics.pop()
  copy:release()
  return png
end

---The least and greatest x and y of the pixels that are not black, as shares of the canvas's sides.
local function litExtent(canvas)
  local image = canvas:newImageData()
  local width, height = image:getDimensions()
  local bytes = ffi.cast("const uint8_t *", image:getPointer())
  local left, top, right, bottom = width, height, 0, 0
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      if bytes[4 * (y * width + x)] > 0 then
        left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x + 1), y + 1
      end
    end
  end
  image:release()
  return left / width, top / height, right / width, bottom / height
end

return {toPng = toPng, litExtent = litExtent}

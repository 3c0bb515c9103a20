-- Maps of the plane. LÖVE's own Transform has only binary32, and love.math may be switched off.

---The point (u, v) goes to (x, y) + u * (xx, xy) + v * (yx, yy).
---@class SconceAffine
---@field xx number
---@field xy number
---@field yx number
---@field yy number
---@field x number
---@field y number
local Affine = {}
Affine.__index = Affine

---@type fun(xx: number, xy: number, yx: number, yy: number, x: number, y: number): SconceAffine
function Affine.new(xx, xy, yx, yy, x, y)
  return setmetatable({xx = xx, xy = xy, yx = yx, yy = yy, x = x, y = y}, Affine)
end

---@type fun(x: number, y: number): SconceAffine
function Affine.scaling(x, y)
  return Affine.new(x, 0, 0, y, 0, 0)
end

---Takes the square from -1 to 1 to a rectangle.
---@type fun(x: number, y: number, width: number, height: number): SconceAffine
function Affine.ontoRectangle(x, y, width, height)
  return Affine.new(width / 2, 0, 0, height / 2, x + width / 2, y + height / 2)
end

---Measures one of LÖVE's maps. Long axes keep its rounding small.
---@param map fun(x: number, y: number): number, number
---@return SconceAffine
function Affine.measure(map)
  local far = 65536
  local x, y = map(0, 0)
  local xx, xy = map(far, 0)
  local yx, yy = map(0, far)
  return Affine.new((xx - x) / far, (xy - y) / far, (yx - x) / far, (yy - y) / far, x, y)
end

---What love.graphics.draw takes after its drawable: a Transform, or up to nine numbers.
---@return SconceAffine
function Affine.ofArguments(x, y, angle, sx, sy, ox, oy, kx, ky)
  if type(x) == "userdata" then
    local xx, yx, _, left, xy, yy, _, top = x:getMatrix()
    return Affine.new(xx, xy, yx, yy, left, top)
  end
  local cos, sin = math.cos(angle or 0), math.sin(angle or 0)
  return Affine.new(cos, sin, -sin, cos, x or 0, y or 0) * Affine.scaling(sx or 1, sy or sx or 1)
    * Affine.new(1, ky or 0, kx or 0, 1, 0, 0) * Affine.new(1, 0, 0, 1, -(ox or 0), -(oy or 0))
end

---@type fun(self: SconceAffine, u: number, v: number): number, number
function Affine:apply(u, v)
  return self.x + u * self.xx + v * self.yx, self.y + u * self.xy + v * self.yy
end

---`a * b` applies b first.
---@type fun(a: SconceAffine, b: SconceAffine): SconceAffine
function Affine.__mul(a, b)
  return Affine.new(a.xx * b.xx + a.yx * b.xy, a.xy * b.xx + a.yy * b.xy,
    a.xx * b.yx + a.yx * b.yy, a.xy * b.yx + a.yy * b.yy, a:apply(b.x, b.y))
end

---@return number
function Affine:determinant()
  return self.xx * self.yy - self.xy * self.yx
end

---@return SconceAffine
function Affine:inverse()
  local d = self:determinant()
  return Affine.new(self.yy / d, -self.xy / d, -self.yx / d, self.xx / d, 0, 0)
    * Affine.new(1, 0, 0, 1, -self.x, -self.y)
end

---The left, top, right and bottom of where it takes the square from -1 to 1.
---@return number, number, number, number
function Affine:bounds()
  local across, down = math.abs(self.xx) + math.abs(self.yx), math.abs(self.xy) + math.abs(self.yy)
  return self.x - across, self.y - down, self.x + across, self.y + down
end

---Whether that square, once mapped, holds the centre of every pixel of a picture.
---@type fun(self: SconceAffine, width: number, height: number): boolean
function Affine:covers(width, height)
  local back = (self:inverse() * Affine.ontoRectangle(0.5, 0.5, width - 1, height - 1))
  local left, top, right, bottom = back:bounds()
  return left >= -1 and top >= -1 and right <= 1 and bottom <= 1
end

---@return love.Transform
function Affine:toTransform()
  return require("love.math").newTransform():setMatrix(self.xx, self.yx, 0, self.x,
    self.xy, self.yy, 0, self.y, 0, 0, 1, 0, 0, 0, 0, 1)
end

return Affine

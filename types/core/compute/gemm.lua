---@meta _

---@class clinfo.core
local core = {}

---Has CLBlast set `c` to the product of row-major matrices, none of which may be empty.
---@param queue clinfo.Queue
---@param a clinfo.Buffer m × k
---@param b clinfo.Buffer k × n
---@param c clinfo.Buffer m × n
---@param m integer
---@param n integer
---@param k integer
function core.gemm(queue, a, b, c, m, n, k) end

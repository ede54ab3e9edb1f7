-- Leaves a limit to the driver, which may allow more than it reports, and explains only what it then refuses.
local core = require "clinfo.core"
local errors = require "clinfo.errors"

local refusal = {}

---Calls `attempt`. If an OpenCL call in it fails, `explain` may give the reason, which is raised with the code.
---@generic T
---@param attempt fun(): T
---@param explain fun(code: string?): string? takes the code's name, such as "CL_INVALID_VALUE"
---@return T
function refusal.explained(attempt, explain)
  local ok, result = pcall(attempt)
  if ok then
    return result
  end
  local status, call = core.failedCall(result)
  local reason = status and explain(core.errorName(status))
  if status and reason then
    errors.raise("%s\n%s: %s", reason, call, errors.status(status))
  end
  error(result, 0)
end

return refusal
